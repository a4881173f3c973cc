code          = "nld"
family        = "Germanic"
relatives     = ["afr", "dan", "deu", "eng", "fry", "nor", "swe"]
shortest_stem = 3
description   = "Standard Dutch. Stress is taken to fall on the first syllable after a prefix."
