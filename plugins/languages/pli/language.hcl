code        = "pli"
scripts     = ["Latin", "Devanagari", "Bengali", "Brahmi", "Sinhala", "Myanmar", "Khmer", "Thai", "Lao", "Tai_Tham"]
description = "Pali, in Latin script and in the scripts of South and South-East Asia."
