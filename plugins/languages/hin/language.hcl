code        = "hin"
lenders     = ["ara", "eng", "fas", "san"]
description = "Hindi in Devanagari, with deletion of the inherent vowel and assimilation of the anusvara."
