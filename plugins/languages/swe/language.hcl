code          = "swe"
lenders       = ["deu", "eng", "fra", "lat"]
shortest_stem = 3
description   = "Central Swedish, without its word accents, and with r before a dental kept as r."
