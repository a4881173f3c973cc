code        = "spa"
description = "Spanish, read by phonemes. Where America and Castile differ, the American sound comes first."
