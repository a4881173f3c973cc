code        = "hin"
family      = "Indo-Aryan"
description = "Hindi in Devanagari, with deletion of the inherent vowel and assimilation of the anusvara."
