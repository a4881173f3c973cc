code          = "dan"
family        = "Germanic"
relatives     = ["deu", "eng", "fao", "isl", "nld", "non", "nor", "swe"]
shortest_stem = 3
description   = "Danish, in broad phonemes without the stød."
