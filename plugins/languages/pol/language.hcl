code          = "pol"
family        = "Slavic"
relatives     = ["bul", "ces", "dsb", "hbs", "hsb", "rus", "slk", "slv", "ukr"]
lenders       = ["deu", "fra", "lat"]
shortest_stem = 3
description   = "Polish, with the assimilation of voice and of nasal vowels."
