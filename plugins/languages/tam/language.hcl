code        = "tam"
family      = "Dravidian"
relatives   = ["mal", "kan", "tel"]
lenders     = ["eng", "san"]
description = "Literary Tamil, whose stops are voiced between vowels and after nasals."
