code          = "lat"
lenders       = ["ell"]
shortest_stem = 3
description   = "Classical Latin. The medieval sounds of v, ae, oe and soft c come second. Vowels are long only where a macron shows it."
