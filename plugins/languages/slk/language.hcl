code          = "slk"
lenders       = ["deu", "lat"]
shortest_stem = 3
description   = "Slovak, with the assimilation of voice."
