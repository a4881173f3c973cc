code          = "ind"
family        = "Malayic"
relatives     = ["iba", "min", "msa"]
shortest_stem = 3
description   = "Indonesian, in which e is read as a schwa first."
