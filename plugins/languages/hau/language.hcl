code        = "hau"
family      = "Chadic"
relatives   = ["anc", "bol", "ngi"]
lenders     = ["ara", "eng"]
description = "Standard Hausa in its Latin script, which shows neither tone nor vowel length."
