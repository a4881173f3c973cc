code        = "vie"
lenders     = ["cmn", "fra"]
description = "Vietnamese as spoken in Hanoi. Of the tones, only the glottal stop of the heavy one is read."
