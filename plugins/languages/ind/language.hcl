code          = "ind"
relatives     = ["jav", "mlg", "tgl"]
lenders       = ["ara", "eng", "nld", "por", "san"]
shortest_stem = 3
description   = "Indonesian, in which e is read as a schwa first."
