code        = "que"
lenders     = ["spa"]
description = "Southern Quechua, in the spelling with three vowels or with five."
