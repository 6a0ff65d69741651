(** Every statement of Spec.v, in its order, with the name under which it is cited. *)
From SmartRule Require Export Spec.
From SmartRule Require Shape LargeSamples LowerBound EvenSizes Corrections.
From SmartRule Require Rule.Histogram Rule.Lemma11 Rule.Biased Rule.Monotone Rule.Examples.

(** * Checks on the definitions *)
Theorem L_values : L_values_statement. Proof. exact Shape.L_values. Qed.
Theorem Lhat_least_majorant : Lhat_least_majorant_statement.
Proof. exact Shape.Lhat_least_majorant. Qed.
Theorem Lhat_values : Lhat_values_statement. Proof. exact Shape.Lhat_values. Qed.
Theorem Pass_values : Pass_values_statement. Proof. exact EvenSizes.Pass_values. Qed.
Theorem Holds_values : Holds_values_statement. Proof. exact EvenSizes.Holds_values. Qed.
Theorem threshold_unique : threshold_unique_statement.
Proof. exact LargeSamples.threshold_unique. Qed.

(** * Section 3 *)
Theorem L_symmetric : L_symmetric_statement. Proof. exact Shape.L_symmetric. Qed.
Theorem lemma_2 : lemma_2_statement. Proof. exact Shape.lemma_2. Qed.
Theorem lemma_2_monotone : lemma_2_monotone_statement. Proof. exact Shape.lemma_2_monotone. Qed.
Theorem lemma_3 : lemma_3_statement. Proof. exact Shape.lemma_3. Qed.
Theorem lemma_3_rate : lemma_3_rate_statement. Proof. exact Shape.lemma_3_rate. Qed.
Theorem lemma_4 : lemma_4_statement. Proof. exact Shape.lemma_4. Qed.
Theorem lemma_4_curvature : lemma_4_curvature_statement. Proof. exact Shape.lemma_4_curvature. Qed.
Theorem envelope : envelope_statement. Proof. exact Shape.envelope. Qed.
Theorem lemma_6 : lemma_6_statement. Proof. exact Shape.lemma_6. Qed.
Theorem lemma_6_big_O : lemma_6_big_O_statement. Proof. exact Shape.lemma_6_big_O. Qed.
Theorem remark_7_false : remark_7_false_statement. Proof. exact Corrections.remark_7_false. Qed.
Theorem remark_7_corrected : remark_7_corrected_statement.
Proof. exact Corrections.remark_7_corrected. Qed.
Theorem lemma_5 : lemma_5_statement. Proof. exact LargeSamples.lemma_5. Qed.
Theorem lemma_8 : lemma_8_statement. Proof. exact LargeSamples.lemma_8. Qed.
Theorem lemma_9 : lemma_9_statement. Proof. exact LargeSamples.lemma_9. Qed.
Theorem lemma_8_to_9 : lemma_8_to_9_statement. Proof. exact LargeSamples.lemma_8_to_9. Qed.
Theorem closed_form : closed_form_statement. Proof. exact LargeSamples.closed_form. Qed.
Theorem closed_form_lower : closed_form_lower_statement.
Proof. exact LowerBound.closed_form_lower. Qed.

(** * Even numbers of test labels *)
Theorem lemma_9_even_witness : lemma_9_even_witness_statement.
Proof. exact EvenSizes.lemma_9_even_witness. Qed.
Theorem lemma_9_even_false : lemma_9_even_false_statement.
Proof. exact EvenSizes.lemma_9_even_false. Qed.
Theorem lemma_9_even_eventually : lemma_9_even_eventually_statement.
Proof. exact EvenSizes.lemma_9_even_eventually. Qed.
Theorem even_sizes : even_sizes_statement. Proof. exact EvenSizes.even_sizes. Qed.
Theorem even_ties : even_ties_statement. Proof. exact EvenSizes.even_ties. Qed.

(** * Section 1 *)
Theorem eq_2_witness : eq_2_witness_statement. Proof. exact Corrections.eq_2_witness. Qed.
Theorem eq_2_false : eq_2_false_statement. Proof. exact Corrections.eq_2_false. Qed.
Theorem eq_2_corrected : eq_2_corrected_statement. Proof. exact Corrections.eq_2_corrected. Qed.

(** * Section 5 *)
Theorem lemma_13_witness : lemma_13_witness_statement.
Proof. exact Corrections.lemma_13_witness. Qed.
Theorem lemma_13_false : lemma_13_false_statement. Proof. exact Corrections.lemma_13_false. Qed.

(** * Section 4 *)
Theorem lemma_10 : lemma_10_statement. Proof. exact Histogram.lemma_10. Qed.
Theorem lemma_11_false : lemma_11_false_statement. Proof. exact Biased.lemma_11_false. Qed.
Theorem lemma_11_every_n : lemma_11_every_n_statement. Proof. exact Biased.lemma_11_every_n. Qed.
Theorem lemma_11_corrected : lemma_11_corrected_statement.
Proof. exact Lemma11.lemma_11_corrected. Qed.
Theorem majority_vote_error : majority_vote_error_statement.
Proof. exact Histogram.majority_vote_error. Qed.

(** * Section 6 *)
Theorem section_7_corrected : section_7_corrected_statement.
Proof. exact Monotone.section_7_corrected. Qed.
Theorem section_7_corrected_infinite : section_7_corrected_infinite_statement.
Proof. exact Monotone.section_7_corrected_infinite. Qed.
Theorem schedules_extend : schedules_extend_statement.
Proof. exact Rule.Examples.schedules_extend. Qed.
Theorem rule_example : rule_example_statement. Proof. exact Rule.Examples.rule_example. Qed.
Theorem rule_splits : rule_splits_statement. Proof. exact Rule.Examples.rule_splits. Qed.
