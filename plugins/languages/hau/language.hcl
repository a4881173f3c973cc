code        = "hau"
lenders     = ["ara", "eng"]
description = "Standard Hausa in its Latin script, which shows neither tone nor vowel length."
