code          = "slk"
family        = "Slavic"
relatives     = ["bul", "ces", "dsb", "hbs", "hsb", "pol", "rus", "slv", "ukr"]
lenders       = ["deu", "lat"]
shortest_stem = 3
description   = "Slovak, with the assimilation of voice."
