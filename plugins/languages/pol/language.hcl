code          = "pol"
lenders       = ["deu", "fra", "lat"]
shortest_stem = 3
description   = "Polish, with the assimilation of voice and of nasal vowels."
