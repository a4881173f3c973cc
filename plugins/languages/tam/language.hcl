code        = "tam"
family      = "Dravidian"
relatives   = ["mal", "kan", "tel"]
description = "Literary Tamil, whose stops are voiced between vowels and after nasals."
