code        = "hin"
family      = "Indo-Aryan"
lenders     = ["ara", "eng", "fas"]
description = "Hindi in Devanagari, with deletion of the inherent vowel and assimilation of the anusvara."
