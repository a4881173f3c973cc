code        = "tam"
lenders     = ["eng", "san"]
description = "Literary Tamil, whose stops are voiced between vowels and after nasals."
