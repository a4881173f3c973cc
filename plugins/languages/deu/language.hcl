code          = "deu"
family        = "Germanic"
relatives     = ["afr", "dan", "eng", "goh", "ltz", "nld", "nor", "swe", "yid"]
shortest_stem = 3
description   = "Standard German. Stress is taken to fall on the first syllable after a prefix, and the joints of compounds are guessed."
