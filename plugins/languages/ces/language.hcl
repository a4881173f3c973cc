code          = "ces"
family        = "Slavic"
relatives     = ["bul", "dsb", "hbs", "hsb", "pol", "rus", "slk", "slv", "ukr"]
lenders       = ["deu", "lat"]
shortest_stem = 3
description   = "Czech, with the assimilation of voice."
