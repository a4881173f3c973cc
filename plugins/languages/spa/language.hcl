code        = "spa"
family      = "Romance"
description = "Spanish, read by phonemes. Where America and Castile differ, the American sound comes first."
