(* Recurrences for the evaluators (in place of Facts 13 to 15), the window, and the piece that starts at 0. *)
From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Facts Chain Stirling Reduce.
Open Scope R_scope.

Theorem first_test k j sigma E c s x v p : sigma_le (k + j) sigma -> 0 <= c -> E <= power_law c s x p -> 0 < p <= v -> v < 1 / 2 -> INR k <= s ->
  power_law (sigma * c) s x v + g (k + j) v / g k v * g k v <= g k v -> E * sigma + (1 - E) * g (k + j) p <= g k p.
Proof.
  intros C c0 HE I J K H. assert (P : 0 < p < 1 / 2) by lra. assert (V : 0 < v < 1 / 2) by lra.
  apply (ratio_test k j sigma E c s x p v); auto; try lra. intros y [->| ->]; auto.
  revert H. generalize (g (k + j) v / g k v). intros r H.
  generalize (bowed_below_tangent _ _ p v (g_bowed k) P V) (g_slope_lt k p P) (ln_le p v ltac:(lra) ltac:(lra))
    (g_pos k p P) (g_pos k v V) (C p P) (g_pos (k + j) p P). set (z := ln v - ln p). intros A B D G1 G2 S1 S2.
  assert (F : exp (g_slope k p * z) <= exp (s * z)) by (apply exp_le; unfold z; nra).
  assert (W : power_law (sigma * c) s x v = power_law (sigma * c) s x p * exp (s * z)).
  { unfold power_law, z. rewrite !Rmult_assoc, <- exp_plus. do 3 f_equal. ring. }
  assert (0 <= power_law (sigma * c) s x v) by (apply Rmult_le_pos; [nra|left; apply exp_pos]).
  assert (0 <= 1 - r) by nra. assert (g k v <= g k p * exp (s * z)) by nra.
  apply Rmult_le_reg_r with (1 := exp_pos (s * z)). nra.
Qed.

Lemma Pass_9 t p a b : t < 1 / 2 -> INR a <= t * INR (S (a + b)) < INR a + 1 -> Pass Lemma9 t p (S (a + b)) = Ibeta a b p - Ibeta b a p.
Proof.
  intros Ht H. transitivity (Ibeta a b p + Ibeta a b (1 - p) - 1); [|rewrite Ibeta_sym; ring]. rewrite <- !(Pass_8_Ibeta t) by auto.
  assert (N0 : 0 < INR (S (a + b))) by (apply lt_0_INR; lia). revert N0. generalize (S (a + b)). intros N N0. cbn [Pass].
  enough (mean p N (fun X => less (t * INR N) X * less X ((1 - t) * INR N)) + mean p N (fun _ => 1) =
    mean p N (fun X => less (t * INR N) X) + mean (1 - p) N (fun X => less (t * INR N) X)) by (rewrite mean_const in *; lra).
  unfold mean at 4. rewrite <- sum_f_R0_skip. unfold mean. rewrite <- !plus_sum. apply sum_eq. intros i I.
  rewrite <- pascal_step1, minus_INR by auto. replace (N - (N - i))%nat with i by lia. replace (1 - (1 - p)) with p by ring.
  assert (t * INR N < (1 - t) * INR N) by nra. unfold less. repeat destruct Rlt_dec; lra.
Qed.
Theorem window_bowed a j (b := (a + S j)%nat) :
  bowed (fun p => Ibeta a b p - Ibeta b a p) (fun p => (p * density a b p - p * density b a p) / (Ibeta a b p - Ibeta b a p)).
Proof.
  set (r p := (p / (1 - p)) ^ S j).
  assert (R : forall p, 0 < p < 1 / 2 -> 0 < r p < 1 /\ density b a p = density a b p * r p).
  { intros p I. assert (0 < p / (1 - p) < 1) by (split; [apply Rdiv_lt_0_compat|apply Rlt_div_l]; lra). repeat split.
    apply pow_lt; lra. apply pow_lt_1_compat; [lra|lia]. unfold density, r, b, Rdiv. rewrite beta_const_sym, !pow_add, Rpow_mult_distr, pow_inv.
    field. apply pow_nonzero. lra. }
  apply (bowed_primitive _ (fun p => density a b p - density b a p) (fun p => p * density a b p - p * density b a p)
    (Derive (fun p => p * density a b p - p * density b a p)) (fun p => INR a + 1 + INR b - (INR b - INR (S j) + INR (S j) * / (1 - r p)) * / (1 - p))).
  - split.
    + intros p I. assert (J : 0 < p < 1) by lra. destruct (R p I) as [A B]. generalize (density_pos a b p J). intros D. split.
      rewrite B. assert (0 < p * density a b p) by nra. nra.
      eapply is_derive_eq. apply is_derive_Rminus; (apply (Derive.is_derive_mult (fun p => p)); [auto_derive; auto|now apply density_derive]).
      cbv beta. rewrite B. replace (INR b) with (INR a + INR (S j)) by (unfold b; now rewrite plus_INR). field. lra.
    + intros p v A B C. destruct (R p ltac:(lra)) as [P _], (R v ltac:(lra)) as [V _].
      assert (F : / (1 - p) <= / (1 - v)) by (apply Rinv_le_contravar; lra). assert (0 < / (1 - p)) by (apply Rinv_0_lt_compat; lra).
      assert (r p <= r v) by (apply pow_incr; unfold Rdiv; nra).
      assert (/ (1 - r p) <= / (1 - r v)) by (apply Rinv_le_contravar; lra). assert (0 < / (1 - r p)) by (apply Rinv_0_lt_compat; lra).
      replace (INR b - _) with (INR a) by (unfold b; rewrite plus_INR; ring). generalize (pos_INR a) (pos_INR (S j)). intros.
      apply Rplus_le_compat_l, Ropp_le_contravar, Rmult_le_compat; nra.
  - rewrite !Ibeta_0. ring.
  - ring.
  - intros p. apply is_derive_Rminus; apply Ibeta_derive.
  - intros p. apply Derive_correct. unfold density. auto_derive; auto.
  - intros; ring.
Qed.

Lemma moment_gt a b p r : 0 < p < 1 -> 0 < moment a b p r.
Proof.
  intros I. apply RInt_gt_0. lra. intros y Y. apply Rmult_lt_0_compat. apply pow_lt; lra. apply density_pos; lra.
  intros y _. apply (ex_derive_continuous (fun y => (p - y) ^ r * density a b y)). unfold density. auto_derive; auto.
Qed.

(* T_K near 1/2. *)
Section Centre.
Variables (K : nat) (p : R).
Hypothesis I : 0 < p < 1 / 2.
Let J s : R := RInt (fun y => ((1 - 2 * y) ^ 2) ^ s * density K K y) p (1 / 2).
Let J_is s : is_RInt (fun y => ((1 - 2 * y) ^ 2) ^ s * density K K y) p (1 / 2) (J s).
Proof.
  apply (RInt_correct (V := R_CompleteNormedModule)), ex_RInt_continuous. intros y _.
  apply (ex_derive_continuous (fun y => ((1 - 2 * y) ^ 2) ^ s * density K K y)). unfold density. auto_derive; auto.
Qed.
Let x := 1 - 2 * p.
Let f := p * (1 - p) * density K K p.
Let scale_pos s : 0 < x * (x ^ 2) ^ s * f.
Proof. generalize (density_pos K K p). intros. apply Rmult_lt_0_compat; apply Rmult_lt_0_compat; try apply pow_lt; unfold x; nra. Qed.
Definition inner s := J s / (x * (x ^ 2) ^ s * f).
Lemma inner_J s : J s = inner s * (x * (x ^ 2) ^ s * f).
Proof. unfold inner. generalize (scale_pos s). generalize (x * (x ^ 2) ^ s * f). intros. field. lra. Qed.
Theorem inner_T : T K p = 1 / 2 - x * f * inner 0.
Proof.
  generalize (inner_J 0). rewrite (ftc (T K) _ _ _ _) with (3 := J_is 0), T_half. cbn [pow]. lra.
  - intros y. eapply is_derive_eq. apply Ibeta_derive. ring.
  - intros y. unfold density. auto_derive; auto.
Qed.
Theorem inner_rec s : (2 * INR s + 1) * inner s = 2 + (2 * INR s + 2 * INR K + 3) * x ^ 2 * inner (S s).
Proof.
  apply Rmult_eq_reg_r with (x * (x ^ 2) ^ s * f); [|apply Rgt_not_eq, scale_pos].
  enough (E : (2 * INR s + 2 * INR K + 3) * J (S s) - (2 * INR s + 1) * J s = - 2 * (x * (x ^ 2) ^ s * f)).
  { rewrite !inner_J in E. change ((x ^ 2) ^ S s) with (x ^ 2 * (x ^ 2) ^ s) in E. lra. }
  rewrite (ftc (fun y => 2 * (1 - 2 * y) * ((1 - 2 * y) ^ 2) ^ s * (beta_const K K * y ^ S K * (1 - y) ^ S K))
    (fun y => (2 * INR s + 2 * INR K + 3) * (((1 - 2 * y) ^ 2) ^ S s * density K K y) - (2 * INR s + 1) * (((1 - 2 * y) ^ 2) ^ s * density K K y)) p (1 / 2) (_ - _)).
  - unfold x, f, density. cbn [pow]. field.
  - intros y. eapply is_derive_eq. apply (Derive.is_derive_mult (fun y => 2 * (1 - 2 * y) * ((1 - 2 * y) ^ 2) ^ s)); [|apply monomial_derive]. auto_derive; auto.
    unfold density, Rminus. rewrite !S_INR. destruct s; cbn [pred pow]; [cbn [INR]|]; ring.
  - intros y. unfold density. auto_derive; auto.
  - apply (is_RInt_minus (V := R_NormedModule)); apply (is_RInt_scal (V := R_NormedModule)), J_is.
Qed.
Theorem inner_falls s : 0 <= inner (S s) <= inner s.
Proof.
  assert (P : forall y, p < y < 1 / 2 -> 0 <= ((1 - 2 * y) ^ 2) ^ s * density K K y).
  { intros y Y. apply Rmult_le_pos. apply pow_le; nra. left; apply density_pos; lra. }
  assert (A : 0 <= J (S s) <= x ^ 2 * J s).
  { assert (O : p <= 1 / 2) by lra. split.
    - apply (is_RInt_ge_0 _ p (1 / 2) _ O (J_is (S s))). intros y Y.
      rewrite <- (tech_pow_Rmult _ s), Rmult_assoc. apply Rmult_le_pos; auto. nra.
    - apply (is_RInt_le _ _ p (1 / 2) _ _ O (J_is (S s)) (is_RInt_scal _ _ _ (x ^ 2) _ (J_is s))). intros y Y.
      rewrite <- (tech_pow_Rmult _ s), Rmult_assoc. apply Rmult_le_compat_r; auto. unfold x. nra. }
  rewrite !inner_J in A. generalize (scale_pos (S s)). rewrite <- (tech_pow_Rmult _ s) in *. intros Q.
  split; apply Rmult_le_reg_r with (1 := Q); lra.
Qed.
End Centre.
