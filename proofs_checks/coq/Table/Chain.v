(* The replacement of Fact 8, and the continued fraction of Fact 14, for integer parameters. *)
From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Facts.
Open Scope R_scope.

(* y^i (1-y)^j is largest at t = i/(i+j). *)
Lemma mode i j t y : 0 < t < 1 -> INR i = t * (INR i + INR j) -> 0 < y < 1 ->
  y ^ i * (1 - y) ^ j <= t ^ i * (1 - t) ^ j.
Proof.
  intros Ht E Hy.
  assert (K : forall x z n, 0 < x -> 0 < z -> x ^ n <= z ^ n * exp (INR n * (x / z - 1))).
  { intros x z n A B. rewrite <- (ln_exp (x / z - 1)). fold (Rpower (exp (x / z - 1)) (INR n)).
    rewrite Rpower_pow, <- Rpow_mult_distr by apply exp_pos. apply pow_incr. split. lra.
    generalize (exp_ineq1_le (x / z - 1)). intros H. rewrite Rmult_comm. apply Rle_div_l; lra. }
  eapply Rle_trans. apply Rmult_le_compat; [apply pow_le; lra ..|apply (K y t); lra|apply (K (1 - y) (1 - t)); lra].
  right. transitivity (t ^ i * (1 - t) ^ j * exp (INR i * (y / t - 1) + INR j * ((1 - y) / (1 - t) - 1))).
  rewrite exp_plus. ring.
  replace (_ + _) with ((INR i - t * (INR i + INR j)) * ((y - t) / (t * (1 - t)))) by (field; lra).
  rewrite <- E, Rminus_eq_0, Rmult_0_l, exp_0. ring.
Qed.

(* Add i ones and j zeros in the ratio t : 1-t.  The tail grows by at most the density at t. *)
Theorem chain a b i j t p : 0 < t < 1 -> INR i = t * (INR i + INR j) -> 0 <= p <= 1 ->
  Ibeta (a + i) (b + j) p <= density (a + i) (b + j) t / density a b t * Ibeta a b p.
Proof.
  intros Ht E Hp. set (c := _ / _).
  enough (c * Ibeta a b 0 - Ibeta (a + i) (b + j) 0 <= c * Ibeta a b p - Ibeta (a + i) (b + j) p) by (rewrite !Ibeta_0 in *; lra).
  apply (rises_by_derive (fun y => c * Ibeta a b y - Ibeta (a + i) (b + j) y) (fun y => c * density a b y - density (a + i) (b + j) y)). lra.
  - intros y _. derive_Ibeta. ring.
  - intros y I. assert (Hy : 0 < y < 1) by lra. generalize (mode i j t y Ht E Hy) (density_pos a b y Hy). intros M D.
    assert (0 < beta_const (a + i) (b + j) / beta_const a b) by (apply Rdiv_lt_0_compat; apply beta_const_pos).
    replace (_ - _) with (beta_const (a + i) (b + j) / beta_const a b * density a b y * (t ^ i * (1 - t) ^ j - y ^ i * (1 - y) ^ j)).
    apply Rmult_le_pos; nra.
    unfold c, density. rewrite !pow_add. field. generalize (beta_const_pos a b). repeat split; try apply pow_nonzero; lra.
Qed.

(* Fact 14.  The moments are integrals of polynomials. *)
Section Moments.
Variables (a b : nat) (p : R).
Definition moment r : R := RInt (fun y => (p - y) ^ r * density a b y) 0 p.
Let M := INR a + INR b + 2.
Let d := INR a + 1 - M * p.

Lemma moment_is r : is_RInt (fun y => (p - y) ^ r * density a b y) 0 p (moment r).
Proof.
  apply (RInt_correct (V := R_CompleteNormedModule)), ex_RInt_continuous. intros y _.
  apply (ex_derive_continuous (fun y => (p - y) ^ r * density a b y)). unfold density. auto_derive; auto.
Qed.
Lemma moment_pos r : 0 <= p < 1 -> 0 <= moment r.
Proof.
  intros H. eapply is_RInt_ge_0; [|apply moment_is|]. lra.
  intros y I. apply Rmult_le_pos. apply pow_le; lra. left; apply density_pos; lra.
Qed.
Lemma moment_0 : moment 0 = Ibeta a b p.
Proof.
  replace (Ibeta a b p) with (Ibeta a b p - Ibeta a b 0) by (rewrite Ibeta_0; ring).
  apply is_RInt_unique, (is_RInt_derive (Ibeta a b)); intros y _.
  - eapply is_derive_eq. apply Ibeta_derive. ring.
  - apply (ex_derive_continuous (fun y => (p - y) ^ 0 * density a b y)). unfold density. auto_derive; auto.
Qed.
Theorem moment_rec r : 0 ^ r * (p * (1 - p) * density a b p) + INR r * p * (1 - p) * moment (pred r) =
  (d + INR r * (1 - 2 * p)) * moment r + (M + INR r) * moment (S r).
Proof.
  set (F y := (p - y) ^ r * (beta_const a b * y ^ S a * (1 - y) ^ S b)).
  set (f y := (d + INR r * (1 - 2 * p)) * ((p - y) ^ r * density a b y) + (M + INR r) * ((p - y) ^ S r * density a b y)
              - INR r * p * (1 - p) * ((p - y) ^ pred r * density a b y)).
  assert (A : is_RInt f 0 p (F p - F 0)).
  { apply (is_RInt_derive F); intros y _.
    - eapply is_derive_eq. apply (Derive.is_derive_mult (fun y => (p - y) ^ r)); [|apply monomial_derive]. auto_derive; auto.
      unfold f, density, d, M, Rminus. rewrite !S_INR. destruct r; cbn [pred pow]; [cbn [INR]|]; ring.
    - apply (ex_derive_continuous f). unfold f, density. auto_derive; auto. }
  assert (B : is_RInt f 0 p ((d + INR r * (1 - 2 * p)) * moment r + (M + INR r) * moment (S r) - INR r * p * (1 - p) * moment (pred r))).
  { apply (is_RInt_minus (V := R_NormedModule)); [apply (is_RInt_plus (V := R_NormedModule))|];
      apply (is_RInt_scal (V := R_NormedModule)), moment_is. }
  apply (is_RInt_unique (V := R_CompleteNormedModule)) in A, B. rewrite A in B. unfold F in B.
  rewrite Rminus_eq_0 in B. unfold density. cbn [pow] in B. change (@eq _) with (@eq R) in B. lra.
Qed.
End Moments.
