# Finds the loanwords of a language. `etymon run` runs it as it stands, on a
# small model-labelled sample of Uyghur that is no source for research. Replace
# each file with your own, and delete the lines for those that you lack. A table
# may be TSV, CSV or XLSX. `etymon doc builtin/loanwords` lists every option.

# Words whose origin you know, in the columns word and origin. The list may be
# empty. `etymon review` keeps your decisions in decisions.tsv, which is added to it.
variable "labels" {
  type    = list(path)
  default = ["labels.tsv"]
}

module "loanwords" {
  source = "builtin/loanwords"

  # Your language, by ISO 639 code or English name. If `etymon doc` does not list
  # it, it still runs; `etymon new language NAME` teaches etymon its spelling.
  recipient = "Uyghur"

  # Your text: files or folders. For a word list, write words = "words.xlsx" instead.
  corpus = ["text.txt", "parallel/uig.txt"]

  # A word list for each language that may have lent words. To have etymon download
  # full lists, replace these with the names: donors = ["Arabic", "Russian"].
  lexicons = {
    ara = "lexicons/ara.tsv"
    cmn = "lexicons/cmn.tsv"
    fas = "lexicons/fas.tsv"
    rus = "lexicons/rus.tsv"
  }

  labels = var.labels

  # Optional: translations, line by line.
  parallel = [{ uig = "parallel/uig.txt", cmn = "parallel/cmn.txt", rus = "parallel/rus.txt" }]

  # Optional: your bilingual dictionary. The results have it with the loans added.
  dictionary = "dictionary.tsv"
}

# Each output is a file under results/.
output "answers" { value = module.loanwords.answers }
output "origins" { value = module.loanwords.origins }
output "dictionary" { value = module.loanwords.dictionary }
output "review" { value = module.loanwords.review }
