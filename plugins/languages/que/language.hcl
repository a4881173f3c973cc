code        = "que"
family      = "Quechuan"
relatives   = ["qub", "quh", "quy", "quz", "qvi", "qwh"]
lenders     = ["spa"]
description = "Southern Quechua, in the spelling with three vowels or with five."
