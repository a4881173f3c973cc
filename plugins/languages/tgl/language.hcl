code        = "tgl"
lenders     = ["eng", "spa"]
description = "Tagalog, with the Spanish spellings of names. A glottal stop at the end is read only where an accent shows it."
