code        = "ara"
description = "Modern Standard Arabic in its pausal forms. Vowel marks are read where they are written; elsewhere a short vowel is left open, as V."
