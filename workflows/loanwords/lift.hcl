# Answers go back into a FieldWorks dictionary that was given as dictionary or as words.
# Without one, `etymon review` offers the new dictionary that the stage then makes.

stage "dictionary_lift" "lift" {
  files     = [for file in [var.dictionary, var.words] : file if file != null]
  recipient = local.recipient
  origins   = local.origins
  etymons   = coalesce(stage.detected.entries, stage.classified.entries)
  threshold = var.confidence
}

output "lift" {
  value       = stage.lift.found == true ? stage.lift.lift : null
  description = "If dictionary or words is LIFT: that file with an etymology on each confident or reviewed loan, for FieldWorks to import."
}
