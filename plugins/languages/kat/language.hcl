code        = "kat"
family      = "Kartvelian"
relatives   = ["xmf", "lzz", "sva"]
lenders     = ["fas", "rus"]
description = "Georgian, whose letters each have one sound."
