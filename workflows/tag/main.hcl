# Tags the loanwords in running text.
#
# With the recipient and its donors, the loanword detector judges each word. With
# tagged sentences it learns to use context too, and finds loans of several words.
#
#   etymon run builtin/tag --var recipient=tur --var donors=Arabic,French --var text=news.txt
#   etymon run builtin/tag --var train=train.conll --var text=news.txt \
#     --var lexicons.eng=english.txt --var lexicons.spa=spanish.txt

variable "train" {
  type        = list(path)
  default     = []
  description = "Tagged sentences: CoNLL with a token and a BIO tag such as B-rus on each line, or CoNLL-U with Loan=B-rus in MISC. The tag _ marks a token that has not been judged."

  validation {
    condition     = length(var.train) > 0 || var.model != null || var.origins != null || var.recipient != null && length(var.donors) + length(var.lexicons) > 0
    error_message = "Name the recipient and its donors, as in --var recipient=tur --var donors=Arabic,French; or give tagged sentences as train; or a saved model."
  }
  validation {
    condition     = length(var.train) > 0 || var.model != null || var.method == "default" && contains(["false", "none"], var.augment) && var.detector
    error_message = "Without tagged sentences the detector does the tagging. Give train, or leave out method, augment and detector."
  }
}

variable "donors" {
  type        = list(string)
  default     = []
  description = "The likely donors, by code or name, with the lexicons that `etymon lexicons` lists. Name the recipient too if it is written without spaces. Without train it may be auto."

  validation {
    condition     = length(var.train) == 0 || !contains(var.donors, "auto")
    error_message = "With tagged sentences, name the donors."
  }
  validation {
    condition     = length([for name in setsubtract(var.donors, ["auto"]) : name if length(lexicons(name)) == 0 && !contains([for own in keys(var.lexicons) : try(language(own), "")], language(name))]) == 0
    error_message = "The catalogue has no lexicon of ${join(" or ", [for name in setsubtract(var.donors, ["auto"]) : name if length(lexicons(name)) == 0])}; `etymon lexicons` lists what it has. Give your own word list, as in --var lexicons.CODE=FILE."
  }
}

variable "labels" {
  type        = list(path)
  default     = []
  description = "Tables of word and origin for the detector, as in builtin/loanwords."
}

variable "model" {
  type        = path
  default     = null
  description = "The model.zip of an earlier run, to apply in place of learning."

  validation {
    condition = var.model == null || (var.method == "default" && contains(["false", "none"], var.augment) && var.detector && var.recipient == null &&
    length(var.train) + length(var.donors) + length(var.labels) + length(var.lexicons) + length(var.donor_pos) + length(var.dev) + length(var.treebank) + length(flatten([var.parallel])) == 0)
    error_message = "A saved model is of the default method, has already learned, and knows its language and word lists. Leave out train, method, augment, detector, recipient, donors, labels, lexicons, donor_pos, dev, treebank and parallel."
  }
}

variable "text" {
  type        = list(path)
  description = "What to tag: plain text, CoNLL or CoNLL-U. Its own tags are not read."
}

variable "lexicons" {
  type        = map(list(path))
  default     = {}
  description = "Word lists by language, for the donors and for the recipient too. A list under any other name, such as places, is compared by spelling only."
}

variable "gold" {
  type        = list(path)
  default     = []
  description = "The tokens of text with their right tags, to score against. They are never learned from."
}

variable "method" {
  type        = string
  default     = "default"
  description = "default is the most accurate. fusion is the model of Mi et al. 2021, and rule, crf, bilstm_cnn and embedding are its baselines."

  validation {
    condition     = contains(["default", "fusion", "rule", "crf", "bilstm_cnn", "embedding"], var.method)
    error_message = "The methods are default, fusion, rule, crf, bilstm_cnn and embedding."
  }
  validation {
    condition     = !contains(["rule", "embedding"], var.method) || length(var.donors) > 0 || anytrue([for name in keys(var.lexicons) : can(language(name))])
    error_message = "This method needs a donor's word list, as in --var lexicons.rus=ru.txt."
  }
  validation {
    condition     = var.method != "embedding" || var.origins != null || var.recipient != null && length(flatten([var.parallel])) > 0
    error_message = "The method embedding needs recipient and parallel."
  }
}

variable "augment" {
  type        = string
  default     = "false"
  description = "Also learn from generated sentences: gan (or true) for those of Mi et al. 2021, substitute for real sentences with another loan put in, or false."

  validation {
    condition     = contains(["false", "none", "true", "gan", "substitute"], var.augment)
    error_message = "Write gan (or true), substitute, or false."
  }
}

variable "recipient" {
  type        = string
  default     = null
  description = "The language of the text, by ISO 639-3 code or English name. With it, words are stemmed and compared with the donors' by sound."
}

variable "dev" {
  type        = list(path)
  default     = []
  description = "Tagged sentences by which fusion and bilstm_cnn stop training. Without it, they hold out a tenth of train, if that has 200 sentences. For any method, its words help to find stems."
}

variable "detector" {
  type        = bool
  default     = true
  description = "Whether the default method runs builtin/loanwords and heeds it, when there is a recipient, and a lexicon for a language that the tags name and whose loans are respelt."
}

variable "origins" {
  type        = path
  default     = null
  description = "The origins.tsv of a run of builtin/loanwords on the words of text, in place of running it here."
}

variable "corpus" {
  type        = list(path)
  default     = []
  description = "More text in the recipient, for the detector."
}

variable "parallel" {
  default     = []
  description = "Parallel text for the detector and for embedding, as in builtin/loanwords."
}

variable "vectors" {
  type        = path
  default     = null
  description = "Pretrained vectors of the recipient's words, such as fastText's, for the methods fusion and bilstm_cnn."
}

variable "treebank" {
  type        = list(path)
  default     = []
  description = "CoNLL-U files in the recipient, for the POS feature of fusion and for the detector."

  validation {
    condition     = length(var.treebank) == 0 || var.recipient != null
    error_message = "A treebank needs the variable recipient."
  }
}

variable "donor_pos" {
  type        = map(list(path))
  default     = {}
  description = "For a donor, tables of word and pos, for the POS feature of fusion. Without it, nouns are told by their glosses."
}

variable "features" {
  type        = string
  default     = "all"
  description = "What fusion sees: all, or some of words, characters, pronunciation and pos, joined by +."
}

variable "threshold" {
  type        = number
  default     = 0.4
  description = "For default, the least probability of a span that is tagged. Less finds more loans; more, surer ones."
}

output "tagged" {
  value       = local.tagger.tagged
  description = "Each token of the text and its BIO tag."
}

output "lines" {
  value       = local.tagger.lines
  description = "A line of JSON for each line of the text, with the offsets, origin, probability and etymon of its loans."
}

output "spans" {
  value       = local.tagger.spans
  description = "The same loans as a table, with the numbers of their lines."
}

output "spans_xlsx" {
  value       = stage.spans_workbook.workbook
  file        = "spans"
  description = "That table as a workbook, to open in a spreadsheet."
}

output "model" {
  value       = stage.packed.model
  description = "What the default method learned from train, for the variable model."
}

output "generated" {
  value       = stage.generated.sentences
  description = "The sentences that augmentation made."
}

output "scores" {
  value       = stage.scored.scores
  description = "Span F1, precision and recall against gold, in all and for each type, with intervals."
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
