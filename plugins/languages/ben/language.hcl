code        = "ben"
lenders     = ["ara", "eng", "fas", "san"]
description = "Standard Bengali, with deletion of the inherent vowel and the spoken values of its clusters."
