code          = "fin"
relatives     = ["hun", "sme"]
lenders       = ["swe"]
shortest_stem = 3
description   = "Finnish. The stemmer undoes the commonest consonant gradation."
