variable "train" {
  type        = list(path)
  default     = null
  description = "Tables of source and target to learn from. A side may have spaces between its symbols."

  validation {
    condition     = var.train != null || var.parallel != null || var.model != null || var.phrase_table != null || var.learned != null
    error_message = "There is nothing to convert with. Give train (pairs of words), or else model, parallel, phrase_table or learned."
  }
}

variable "words" {
  type        = path
  default     = null
  description = "A list of words to convert."
}

variable "text" {
  type        = path
  default     = null
  description = "Running text to convert."
}

variable "gold" {
  type        = path
  default     = null
  description = "Pairs to convert and score against: a table, or NEWS XML."
}

variable "dev" {
  type        = list(path)
  default     = null
  description = "Pairs to tune weights on. Without them, training holds some out."

  validation {
    condition     = var.dev == null || var.train != null || var.parallel != null
    error_message = "Development pairs count only in training. Give train or parallel too, or leave out dev."
  }
}

variable "from" {
  type        = string
  default     = null
  description = "The source language, by code or name. It tells how letters sound; without it they are guessed from their script."
}

variable "to" {
  type        = string
  default     = null
  description = "The target language."
}

variable "lexicon" {
  type        = list(path)
  default     = null
  description = "Words of the target language, perhaps with counts. Candidates that are or resemble them rank higher."

  validation {
    condition     = var.lexicon == null || var.train != null || var.parallel != null
    error_message = "A lexicon becomes part of the model in training. Give train or parallel too, or leave out lexicon."
  }
}

variable "dictionary" {
  type        = list(path)
  default     = null
  description = "Words whose conversions are known. They override the model."
}

variable "model" {
  type        = path
  default     = null
  description = "A model that an earlier run wrote, in place of train."

  validation {
    condition     = var.model == null || (var.train == null && var.parallel == null && var.phrase_table == null)
    error_message = "A saved model learns nothing more. Give model, or else train, parallel or phrase_table."
  }
}

variable "method" {
  type        = string
  default     = "ensemble"
  description = "ensemble (the most accurate), quick (a little less accurate, and several times as fast to train), neural, joint, compact, mapping, phrase, factored or rules."
}

variable "factors" {
  type        = string
  default     = "manner"
  description = "For the method factored: manner or place."
}

variable "top" {
  type        = number
  default     = 10
  description = "The most candidates for a word."
}

variable "rules" {
  type        = path
  default     = null
  description = "Your own ordered rewrite rules, applied last."
}

variable "learned" {
  type        = path
  default     = null
  description = "Weighted rules that the method rules wrote, perhaps edited. They convert in place of a model."
}

variable "mine" {
  type        = bool
  default     = false
  description = "Take train as a noisy list, and learn only from the pairs that mining finds in it."
}

variable "parallel" {
  type        = list(path)
  default     = null
  description = "Two texts aligned by line, the source and then the target, to mine for pairs."

  validation {
    condition     = try(length(var.parallel), 2) == 2
    error_message = "Give two files: the source text and its translation."
  }
}

variable "phrase_table" {
  type        = path
  default     = null
  description = "A Moses phrase table over characters, in place of train."

  validation {
    condition     = (var.phrase_table == null) == (var.language_model == null)
    error_message = "Give phrase_table and language_model together."
  }

  validation {
    condition     = var.phrase_table == null || (var.train == null && var.parallel == null)
    error_message = "A phrase table learns nothing more. Give phrase_table, or else train or parallel."
  }
}

variable "language_model" {
  type        = path
  default     = null
  description = "An ARPA model of the target's characters, for phrase_table."
}

variable "weights" {
  type        = list(number)
  default     = null
  description = "For phrase_table: the weights of its four scores, phrase penalty, word penalty and language model. The default is that of Moses."

  validation {
    condition     = var.weights == null || var.phrase_table != null
    error_message = "Weights belong to a phrase table. Give phrase_table too, or leave out weights."
  }
}
