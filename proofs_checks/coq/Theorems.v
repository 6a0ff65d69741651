(** Every statement of Spec.v, with the name under which it is cited. *)
From SmartRule Require Export Spec.
From SmartRule Require Rule.Histogram Rule.Lemma11 Rule.Monotone Rule.Examples.
From SmartRule Require Shape LargeSamples.

(** * Section 3 of the paper *)
Theorem Lhat_least_majorant : Lhat_least_majorant_statement. Proof. exact Shape.envelope. Qed.
Theorem lemma_2 : lemma_2_statement. Proof. exact Shape.L_difference. Qed.
Theorem lemma_2_monotone : lemma_2_monotone_statement. Proof. exact Shape.L_monotone. Qed.
Theorem lemma_5 : lemma_5_statement. Proof. exact LargeSamples.lemma5. Qed.
Theorem lemma_8 : lemma_8_statement. Proof. exact LargeSamples.lemma8. Qed.
Theorem lemma_9 : lemma_9_statement. Proof. exact LargeSamples.lemma9. Qed.

(** * Section 4 *)
Theorem majority_vote_error : majority_vote_error_statement.
Proof. exact Histogram.majority_vote_error. Qed.
Theorem lemma_10 : lemma_10_statement. Proof. exact Histogram.lemma_10. Qed.
Theorem lemma_11_false : lemma_11_false_statement. Proof. exact Lemma11.lemma_11_false. Qed.
Theorem lemma_11_corrected : lemma_11_corrected_statement.
Proof. exact Lemma11.lemma_11_corrected. Qed.

(** * Sections 6 and 7 *)
Theorem section_7_corrected : section_7_corrected_statement.
Proof. exact Monotone.section_7_corrected. Qed.
Theorem section_7_corrected_infinite : section_7_corrected_infinite_statement.
Proof. exact Monotone.section_7_corrected_infinite. Qed.
Theorem schedules_extend : schedules_extend_statement.
Proof. exact Rule.Examples.schedules_extend. Qed.
Theorem rule_example : rule_example_statement. Proof. exact Rule.Examples.rule_example. Qed.
