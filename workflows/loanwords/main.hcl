# Finds which words of a language are borrowed, from which language and from
# which word.
#
# It needs the recipient, the likely donors, and words or a corpus. Labels
# make it more accurate, and each further input switches its stages on.
#
#   etymon run builtin/loanwords --var recipient=uig --var corpus=news.txt \
#     --var donors=Russian,Arabic --var labels=labels.xlsx

variable "recipient" {
  type        = string
  description = "The borrowing language, by ISO 639-3 code or English name."
}

variable "donors" {
  type        = list(string)
  default     = []
  description = "The likely donors, by code or name, with the lexicons that `etymon lexicons` lists; or auto, to find the donors among all of those. Name the recipient too if its text has no spaces."

  validation {
    condition     = length([for name in setsubtract(var.donors, ["auto"]) : name if length(lexicons(name)) == 0 && !contains([for own in keys(var.lexicons) : language(own)], language(name))]) == 0
    error_message = "The catalogue has no lexicon of ${join(" or ", [for name in setsubtract(var.donors, ["auto"]) : name if length(lexicons(name)) == 0])}; `etymon lexicons` lists what it has. Give your own word list, as in --var lexicons.CODE=FILE."
  }
}

variable "lexicons" {
  type        = map(list(path))
  default     = {}
  description = "For a donor, by code or name, your own word lists: frequency lists, dictionaries or bare lists. If it is in donors too, it has both. The recipient's serve to cut text without spaces."

  validation {
    condition     = anytrue([for name in concat(var.donors, keys(var.lexicons)) : try(language(name), name) != try(language(var.recipient), "")]) != (var.model != null)
    error_message = "Name the likely donors, other than the recipient, as in --var donors=Russian,Arabic, or give a word list for each, as in --var lexicons.rus=ru.txt. A saved model holds its own, and takes neither."
  }
}

variable "words" {
  type        = path
  default     = null
  description = "The words to judge, best with a column of glosses. Without it, those of the corpus."

  validation {
    condition     = var.words != null || length(var.corpus) > 0
    error_message = "There is nothing to judge. Give words, a corpus, or both."
  }
}

variable "corpus" {
  type        = list(path)
  default     = []
  description = "Running text in the recipient: files or folders. It shows what is usual in the language, and gives counts and examples."
}

variable "labels" {
  type        = list(path)
  default     = []
  description = "Tables of word, origin and perhaps etymon to learn from, such as a filled-in review.xlsx. Of several the later wins."
}

variable "dev" {
  type        = list(path)
  default     = []
  description = "Further labels. They first decide how far labels may change the built-in model, and are then learned from like the others."
}

variable "gold" {
  type        = list(path)
  default     = []
  description = "Labels to score the answers against. They are never learned from."
}

variable "parallel" {
  default     = []
  description = "A list of aligned sets. A set maps languages to files that align by line, or to folders of comparable documents; or it is one table with a column for each language."
}

variable "vectors" {
  type        = map(path)
  default     = {}
  description = "Pretrained word vectors of the recipient and of donors, by language, all aligned to one space. They take the place of those learned from parallel."

  validation {
    condition     = length(var.vectors) == 0 || length(var.vectors) > 1 && contains([for name in keys(var.vectors) : try(language(name), "")], try(language(var.recipient), ""))
    error_message = "Give the recipient's vectors and at least one donor's, as in vectors.uig=FILE and vectors.rus=FILE."
  }
}

variable "treebank" {
  type        = list(path)
  default     = []
  description = "CoNLL-U files in the recipient, for a part-of-speech tagger. The tags are evidence."
}

variable "keep" {
  type        = list(string)
  default     = []
  description = "Judge only words with these parts of speech, such as NOUN. The others are unknown."

  validation {
    condition     = length(var.keep) == 0 || length(var.treebank) > 0 || var.model != null
    error_message = "Keeping words by their part of speech needs a treebank."
  }
}

variable "dictionary" {
  type        = path
  default     = null
  description = "Your bilingual dictionary. Its translations are evidence, and dictionary.tsv is a copy with the confident loans added."
}

variable "glosses" {
  type        = list(path)
  default     = []
  description = "Further dictionaries of the recipient, as evidence only. They help most in the language in which the lexicons are glossed."
}

variable "gloss_language" {
  type        = string
  default     = "eng"
  description = "The language in which the lexicons are glossed. Parallel files in it show what the recipient's words mean."
}

variable "pairs" {
  type        = map(path)
  default     = {}
  description = "For a donor, a table of its words and the loans that they became, to learn its sound changes from."
}

variable "rules" {
  type        = map(path)
  default     = {}
  description = "For a donor, your own ordered rules for respelling its words, such as b -> p / _ #. They are applied after the learned rules."

  validation {
    condition     = length(var.rules) == 0 || length(flatten([var.parallel])) > 0
    error_message = "Rules respell the translations that parallel text gives, so they need parallel."
  }
}

variable "evidence" {
  type        = list(path)
  default     = []
  description = "Your own tables, each with a column word and columns of numbers at any scale. Labels show what they are worth, and a saved model then needs them too."
}

variable "model" {
  type        = path
  default     = null
  description = "The model.zip of an earlier run, to apply in place of learning. It holds no glosses, so give those again."

  validation {
    condition     = var.model == null || (var.method == "default" && length(var.treebank) + length(var.dev) + length(flatten([var.parallel])) == 0)
    error_message = "A saved model is of the default method and has already learned, so leave out method, treebank, parallel and dev."
  }
}

variable "method" {
  type        = string
  default     = "default"
  description = "default weighs all the evidence; mi2014 and mi2018 are the methods of those papers."

  validation {
    condition     = contains(["default", "mi2014", "mi2018"], var.method)
    error_message = "The methods are default, mi2014 and mi2018."
  }
  validation {
    condition     = var.method == "default" || length(var.labels) > 0
    error_message = "The papers' methods need labels."
  }
  validation {
    condition     = var.method != "mi2018" || length(flatten([var.parallel])) > 0 || length(var.vectors) > 0
    error_message = "mi2018 needs parallel or comparable text, or vectors."
  }
}

variable "rho" {
  type        = number
  default     = 0.5
  description = "The least cosine of a word and a donor word for it to be a candidate by meaning."
}

variable "measures" {
  type        = list(string)
  default     = ["mapped_pred", "mapped_dice", "mapped_wcs", "mapped_jaccard", "mapped_overlap"]
  description = "For mi2014: some of ed, pred, cs, wcs, dice, jaccard and overlap, each plain or as mapped_ed. Several are weighed by a perceptron, and one alone gets a threshold."
}

variable "recall" {
  type        = number
  default     = 1.6
  description = "How readily a word is called a loan. The odds of a loan are multiplied by this, so a higher value finds more loans, and a lower one surer ones."
}

variable "confidence" {
  type        = number
  default     = 0.8
  description = "How sure it must be of both origin and etymon to add a pair to the dictionary."
}

variable "details" {
  type        = bool
  default     = false
  description = "Whether to write the large intermediate results too: evidence, lexicons and neighbours."
}

variable "ablate" {
  type        = list(string)
  default     = []
  description = "Families of evidence to leave out in turn, scoring each result against gold: lexicon, contact, characters, shape, meaning, spelling, corpus, pos."
}

output "origins" {
  value       = local.origins
  description = "A row for every word: its origin and etymon, how probably it is borrowed, from that donor and from that word, and the reason."
}

output "dictionary" {
  value       = stage.extended.dictionary
  description = "Your dictionary, if any, with the confident loans and their etymons added."
}

output "review" {
  value       = stage.review.sheet
  description = "The stems most worth checking. Fill in origin, save it, and give it as the last of labels."
}

output "correspondences" {
  value       = coalesce(stage.detected.correspondences, stage.changes.correspondences)
  description = "What each donor's sounds become in its loans."
}

output "donors" {
  value       = stage.detected.donors
  description = "Each origin's share of the stems, with its surest examples."
}

output "candidates" {
  value       = stage.detected.candidates
  description = "Each stem's likely etymons in every donor, with their glosses, probabilities and aligned sounds."
}

output "sounds" {
  value       = stage.forms.targets
  description = "Each stem that was judged, with its sounds, gloss and count."
}

output "evidence" {
  value       = var.details ? stage.detected.evidence : null
  description = "With details: the figures that were weighed for each stem."
}

output "lexicons" {
  value       = var.details ? { for donor, read in stage.lexicon : donor => read.lexicon } : null
  description = "With details: each donor's words, with their sounds."
}

output "neighbours" {
  value       = var.details ? { for donor, near in stage.embedded : donor => near.candidates } : null
  description = "With details: the donor words nearest in meaning to each word, by parallel or vectors."
}

output "model" {
  value       = stage.packed.model
  description = "The trained detector, for the variable model."
}

output "scores" {
  value       = stage.scored.scores
  description = "The scores against gold, with intervals and a confusion matrix."
}

output "values" {
  value       = stage.scored.values
  description = "The same scores as a map, for table() and best()."
}

output "low" {
  value       = stage.scored.low
  description = "The low end of each score's 95% interval, for table()."
}

output "high" {
  value       = stage.scored.high
  description = "The high end."
}

output "translations" {
  value       = var.method == "mi2018" ? { for donor in keys(local.translated) : donor => stage.aligned[donor].candidates } : null
  description = "For mi2018: each donor's base dictionary, induced by aligning the parallel text."
}
