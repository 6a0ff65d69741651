(* The paper's Lemmas 3, 4 and 6, and the proof that Lhat is the least concave majorant. *)
From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Calculus Beta Envelope Pieces LargeSamples.
Open Scope R_scope.

Theorem envelope N : Nat.Odd N ->
  majorant N (fun p => Lhat p N) /\ forall h p, majorant N h -> 0 <= p <= 1 -> Lhat p N <= h p.
Proof.
  intros [K ->]. replace (2 * K + 1)%nat with (odd K) by lia. repeat split.
  - intros x y s X Y I. apply Lhat_spec. nra. intros h M. eapply Rle_trans; [|now apply (proj1 M)].
    generalize (proj1 (Lhat_spec K x X) h M) (proj1 (Lhat_spec K y Y) h M). nra.
  - apply L_le_Lhat.
  - intros h p M I. now apply Lhat_spec.
Qed.

Theorem lemma3 eps : 0 < eps -> exists n0, forall n p, Nat.Odd n -> (n0 <= n)%nat -> 0 <= p <= 1 ->
  0 <= L p n - Rmin p (1 - p) <= eps.
Proof.
  intros H. destruct (sigma_vanishes eps H) as [K0 C]. exists (odd K0). intros n p [K ->] B I. replace (2 * K + 1)%nat with (odd K) by lia.
  assert (A : forall y, 0 <= y <= 1 / 2 -> 0 <= L y (odd K) - y <= eps).
  { intros y Y. generalize (L_le_Lhat K y ltac:(lra)) (Lhat_le_line K eps y (C K ltac:(lia)) ltac:(lra)) (T_range K y Y). rewrite L_T. nra. }
  unfold Rmin. destruct Rle_dec; [|rewrite <- L_sym]; apply A; lra.
Qed.

Theorem lemma4 n : Nat.Odd n -> exists d, 0 < d /\ forall x y s, 1/2 - d <= x <= 1/2 + d -> 1/2 - d <= y <= 1/2 + d -> 0 <= s <= 1 ->
  (1 - s) * L x n + s * L y n <= L ((1 - s) * x + s * y) n.
Proof.
  intros [k ->]. replace (2 * k + 1)%nat with (odd k) by lia. generalize (pos_INR k). intros K. set (d := / (4 * (INR k + 1))).
  assert (D : 0 < d) by (apply Rinv_0_lt_compat; lra). assert (E : d * (INR k + 1) = 1 / 4) by (unfold d; field; lra). assert (d <= 1 / 4) by nra.
  exists d. split; auto. set (l y := y + (1 - 2 * y) * T k y). set (dl y := 1 - 2 * T k y + (1 - 2 * y) * density k k y).
  assert (F : forall u v, 1/2 - d <= u -> u <= v -> v <= 1/2 + d -> dl v <= dl u).
  { intros u v A B C. apply (falls_by_derive dl (fun y => density k k y / (y * (1 - y)) * ((INR k + 1) * (1 - 2 * y) ^ 2 - 1))); auto; intros y Y; assert (J : 0 < y < 1) by lra.
    - unfold dl, T. auto_derive. split; [apply Ibeta_ex_derive|split; [eexists; now apply density_derive|auto]].
      rewrite Ibeta_Derive, (Derive_eq _ _ _ (density_derive k k y J)). field. lra.
    - assert (0 < density k k y / (y * (1 - y))) by (apply Rdiv_lt_0_compat; [now apply density_pos|nra]).
      assert ((1 - 2 * y) ^ 2 <= 4 * d * d) by nra. assert ((INR k + 1) * (1 - 2 * y) ^ 2 <= 1) by nra. nra. }
  assert (G : forall z y, 1/2 - d <= z <= 1/2 + d -> 1/2 - d <= y <= 1/2 + d -> l y - dl z * y <= l z - dl z * z).
  { intros z y Z Y. assert (DD : forall u : R, is_derive (fun u => l u - dl z * u) u (dl u - dl z)).
    { intros u. generalize (dl z). intros c. unfold l, dl, T. auto_derive. apply Ibeta_ex_derive. rewrite Ibeta_Derive. ring. }
    destruct (Rle_dec y z); [apply (rises_by_derive _ _ y z) with (2 := fun u _ => DD u)|apply (falls_by_derive _ _ z y) with (2 := fun u _ => DD u)]; try lra;
    intros u U; generalize (F u z) (F z u); lra. }
  intros x y s X Y I. rewrite !L_T. set (z := (1 - s) * x + s * y). fold (l x) (l y) (l z). assert (Z : 1/2 - d <= z <= 1/2 + d) by (unfold z; nra).
  generalize (Rmult_le_compat_l (1 - s) _ _ ltac:(lra) (G z x Z X)) (Rmult_le_compat_l s _ _ (proj1 I) (G z y Z Y)).
  generalize (dl z) (l z). intros u v. unfold z. lra.
Qed.

(* The o(p^(k+1)) is made explicit, and k = 0 is allowed. *)
Theorem lemma6 k p : 0 < p < 1 / 2 -> let n := (2 * k + 1)%nat in let c := choose n k * p ^ (k + 1) in
  p + c * (1 - 2 * p) * (1 - p) ^ k <= L p n <= p + c * (1 - 2 * p).
Proof.
  intros I. cbv zeta. replace (2 * k + 1)%nat with (odd k) by lia. rewrite L_T, choose_beta_const, Nat.add_1_r.
  assert (A : p * density k k p / (INR k + 1) <= T k p).
  { unfold T. generalize k at 2 5. intros [|b]; [rewrite Ibeta_last|rewrite Ibeta_next; generalize (Ibeta_range (S k) b p)]; lra. }
  generalize (Ibeta_le_leading k k p p ltac:(lra) ltac:(lra)). unfold power_law. rewrite Rminus_eq_0, Rmult_0_r, exp_0. fold (T k p). intros B.
  apply (Rmult_le_compat_l (1 - 2 * p)) in A, B; try lra. unfold density in A. cbn [pow] in *. lra.
Qed.

Theorem L_monotone : lemma_2_monotone_statement.
Proof.
  intros n N p [k ->] [K ->] Hle Hp.
  replace (2 * k + 1)%nat with (odd k) by lia. replace (2 * K + 1)%nat with (odd K) by lia.
  apply L_falls; [lia|exact Hp].
Qed.
Theorem L_difference : lemma_2_statement.
Proof.
  intros k p Hp n. split; [apply lemma2|].
  enough (L p (n + 2) <= L p n) by lra.
  apply L_monotone; [now exists k|exists (S k); lia|lia|exact Hp].
Qed.
