(** Every statement of Spec.v, with the name under which it is cited. *)
From SmartRule Require Import Spec.
From SmartRule Require Shape LargeSamples.

(** * Section 3 of the paper *)
Theorem Lhat_least_majorant : Lhat_least_majorant_statement. Proof. exact Shape.envelope. Qed.
Theorem lemma_2 : lemma_2_statement. Proof. exact Shape.L_difference. Qed.
Theorem lemma_2_monotone : lemma_2_monotone_statement. Proof. exact Shape.L_monotone. Qed.
Theorem lemma_5 : lemma_5_statement. Proof. exact LargeSamples.lemma5. Qed.
Theorem lemma_8 : lemma_8_statement. Proof. exact LargeSamples.lemma8. Qed.
Theorem lemma_9 : lemma_9_statement. Proof. exact LargeSamples.lemma9. Qed.
