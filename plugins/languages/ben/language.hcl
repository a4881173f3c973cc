code        = "ben"
family      = "Indo-Aryan"
relatives   = ["asm", "ori", "syl"]
lenders     = ["ara", "eng", "fas"]
description = "Standard Bengali, with deletion of the inherent vowel and the spoken values of its clusters."
