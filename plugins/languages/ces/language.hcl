code          = "ces"
lenders       = ["deu", "lat"]
shortest_stem = 3
description   = "Czech, with the assimilation of voice."
