code        = "fas"
lenders     = ["ara", "fra"]
description = "Persian, however it is typed: Arabic yeh and kaf count as the Persian letters. Unwritten short vowels are left open, as V."
