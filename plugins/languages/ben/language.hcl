code        = "ben"
family      = "Indo-Aryan"
relatives   = ["asm", "ori", "syl"]
description = "Standard Bengali, with deletion of the inherent vowel and the spoken values of its clusters."
