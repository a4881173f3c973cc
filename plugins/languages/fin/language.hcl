code          = "fin"
family        = "Finnic"
relatives     = ["est", "krl", "vep", "hun", "sme"]
lenders       = ["swe"]
shortest_stem = 3
description   = "Finnish. The stemmer undoes the commonest consonant gradation."
