code          = "msa"
relatives     = ["jav", "mlg", "tgl"]
lenders       = ["ara", "eng", "por", "san"]
shortest_stem = 3
description   = "Standard Malay, in which e is read as a schwa first. Jawi is read too, with open vowels, but is not turned into Latin spelling."
