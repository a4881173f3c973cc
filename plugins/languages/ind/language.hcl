code          = "ind"
family        = "Malayic"
relatives     = ["iba", "jav", "min", "mlg", "msa", "tgl"]
lenders       = ["ara", "eng", "nld", "por", "san"]
shortest_stem = 3
description   = "Indonesian, in which e is read as a schwa first."
