(** Theorem D of docs/proofs/closed-form.md. The inequality fails just above t, where the test is
    likely to pass and the envelope is still of the order 1/sqrt N.

    In place of the normal law, T is bounded near 1/2 by integrating a polynomial. *)
From Coq Require Import Reals Lra Lia.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Facts LargeSamples.
Open Scope R_scope.
Set Bullet Behavior "Strict Subproofs".

Lemma threshold_above l n t N0 K : IsThreshold l n t N0 -> ~ Holds l n t (odd K) ->
  (Z.of_nat (odd (S K)) <= N0)%Z.
Proof.
  intros ([K0 ->] & _ & Hfrom & _) Hfails. apply Z.nlt_ge. intros Hlt.
  apply Hfails, Hfrom; [apply odd_Odd|lia].
Qed.

(** Fact 7.1: a smaller vote is worse. *)
Lemma fails_below l K t : 0 < t -> (l = Lemma5 -> t < 1 / 2) -> ~ Holds l (odd (S K)) t (odd K).
Proof.
  intros Ht Hhalf Hholds.
  assert (Hpoint : exists p, range l t p /\ 0 < p < 1 / 2).
  { destruct l; [exists t; specialize (Hhalf eq_refl)|exists (1 / 4) ..]; cbn; lra. }
  destruct Hpoint as (p & Hrange & Hp). specialize (Hholds p Hrange).
  pose proof (L_falls_strictly K p Hp). pose proof (L_le_Lhat K p ltac:(lra)).
  pose proof (Pass_range l t p (odd K) ltac:(lra)). nra.
Qed.

(** * g near 1/2 *)

(** The density at 1/2. Its square over K + 3/4 falls, from 9/7 at K = 1 towards 4/pi. *)
Definition height K := beta_const K K / 4 ^ K.

Lemma height_le K : (1 <= K)%nat -> height K ^ 2 <= 9 / 7 * (INR K + 3 / 4).
Proof.
  induction 1 as [|K _ IH].
  - unfold height. expand_votes. lra.
  - pose proof (pos_INR K) as HK. rewrite S_INR.
    replace (height (S K) ^ 2) with (height K ^ 2 * (2 * INR K + 3) ^ 2 / (2 * INR K + 2) ^ 2).
    + apply Rle_div_l; [nra|].
      apply (Rmult_le_compat_r ((2 * INR K + 3) ^ 2)) in IH; [lra|apply pow2_ge_0].
    + unfold height. rewrite beta_const_SS. cbn [pow]. field.
      repeat split; try apply pow_nonzero; lra.
Qed.

Lemma T_near_half K x : 0 <= x <= 1 -> let u := INR K * x ^ 2 in
  1 - height K * x * (1 - u / 3 + u ^ 2 / 10) <= 2 * T K ((1 - x) / 2).
Proof.
  intros Hx u.
  set (f y := 2 * T K ((1 - y) / 2) + height K * (y - INR K * y ^ 3 / 3 + INR K ^ 2 * y ^ 5 / 10)).
  enough (Hf : f 0 <= f x) by (unfold f, u in *; rewrite Rminus_0_r, T_half in Hf; lra).
  apply (rises_by_derive f
    (fun y => height K * (1 - INR K * y ^ 2 + (INR K * y ^ 2) ^ 2 / 2 - (1 - y ^ 2) ^ K))).
  - lra.
  - intros y _. unfold f, T. derive_Ibeta.
    replace (1 - y ^ 2) with (4 * ((1 + - y) * / 2 * (1 - (1 + - y) * / 2))) by field.
    unfold density, height. rewrite (Rpow_mult_distr 4), (Rpow_mult_distr (_ * / 2)).
    field. apply pow_nonzero. lra.
  - intros y Hy. apply Rmult_le_pos.
    + left. apply Rdiv_lt_0_compat; [apply beta_const_pos|apply pow_lt; lra].
    + pose proof (bernoulli (y ^ 2) K ltac:(nra)). lra.
Qed.

(** At z = 3/4, 2 Phi(-z) is 0.453... *)
Lemma g_near_half K x : 800 <= INR K -> 0 < x -> INR K * x ^ 2 = 9 / 32 ->
  45 / 100 * x <= g K ((1 - x) / 2).
Proof.
  intros HK Hx Hscale. assert (Hsmall : x ^ 2 <= 9 / 25600) by nra. assert (Hx1 : x < 1) by nra.
  assert (Hheight : height K * x <= 60163 / 100000).
  { pose proof (height_le K ltac:(apply INR_le; cbn; lra)) as Hsq.
    apply (Rmult_le_compat_r (x ^ 2)) in Hsq; [|apply pow2_ge_0].
    apply Rsqr_incr_0_var; unfold Rsqr; lra. }
  pose proof (T_near_half K x ltac:(lra)) as HT. cbv zeta in HT. rewrite Hscale in HT.
  assert (Hvote : 45 / 100 <= 2 * T K ((1 - x) / 2)) by lra.
  unfold g. apply -> Rle_div_r; nra.
Qed.

(** * The witness *)

(** Every test passes when X/N is within p - t of p. *)
Lemma Pass_likely l t p K : 0 < t < p -> p <= 1 / 2 -> 8 * p <= INR (odd K) * (p - t) ^ 2 ->
  7 / 8 <= Pass l t p (odd K).
Proof.
  intros Ht Hp Hlarge. assert (HN : 0 < INR (odd K)) by (apply lt_0_INR; lia).
  apply Rle_trans with (Pass Lemma9 t p (odd K)).
  - set (d := INR (odd K) * (p - t)). assert (Hd : 0 < d) by (unfold d; nra).
    eapply Rle_trans; [|apply (chebyshev_mean p (odd K) d); [lra|exact Hd| |]].
    + enough (INR (odd K) * p * (1 - p) / d ^ 2 <= 1 / 8) by lra. apply Rle_div_l; [nra|].
      assert (Hvariance : 8 * (p * (1 - p)) <= INR (odd K) * (p - t) ^ 2) by nra.
      apply (Rmult_le_compat_l (INR (odd K))) in Hvariance; unfold d; lra.
    + intros x. by_cases; lra.
    + unfold d. intros x Hx. rewrite !less_true by nra. ring.
  - destruct l; [apply Pass_range|apply Pass_9_le_8|]; lra.
Qed.

Theorem fails_far l k K t : 0 < t -> t * (2 * INR k + 1) <= INR k ->
  576 * INR k ^ 2 <= INR (odd K) * t -> 30 * INR K * g k t ^ 2 <= 1 -> ~ Holds l (odd k) t (odd K).
Proof.
  intros Ht Hcap Hstart Hsize.
  assert (Hk : 1 <= INR k) by (destruct k; [cbn in Hcap; lra|apply (le_INR 1); lia]).
  assert (HK : 288 * INR k * (2 * INR k + 1) <= INR K + 1 / 2).
  { pose proof (pos_INR K). rewrite INR_odd in Hstart. apply Rmult_le_reg_r with (INR k); nra. }
  assert (HK800 : 800 <= INR K) by nra.
  (* The witness is p = t (1 + delta), with the chord to r = (1 - x)/2. *)
  set (delta := / (8 * INR k)). set (p := t * (1 + delta)). set (x := sqrt (9 / 32 / INR K)).
  assert (Hdelta : INR k * delta = 1 / 8) by (unfold delta; field; lra).
  assert (Hsmall : 0 < delta <= 1 / 8) by nra.
  assert (Hx : 0 < x) by (apply sqrt_lt_R0, Rdiv_lt_0_compat; lra).
  assert (Hscale : INR K * x ^ 2 = 9 / 32).
  { unfold x. rewrite pow2_sqrt; [field|apply Rdiv_le_0_compat]; lra. }
  clearbody x delta. assert (Htp : t < p) by (unfold p; nra).
  assert (Hpr : p <= (1 - x) / 2).
  { assert (Hpn : p * (2 * INR k + 1) <= INR k + 1 / 8) by (unfold p; nra).
    assert (Hn : (2 * INR k + 1) ^ 2 <= 2 * INR K) by nra.
    assert (Hxn : x * (2 * INR k + 1) <= 3 / 4).
    { apply (Rmult_le_compat_r (x ^ 2)) in Hn; [|apply pow2_ge_0].
      apply Rsqr_incr_0_var; unfold Rsqr; lra. }
    apply Rmult_le_reg_r with (2 * INR k + 1); lra. }
  assert (Hlikely : 7 / 8 <= Pass l t p (odd K)).
  { apply Pass_likely; [lra|lra|].
    apply (Rmult_le_compat_r (t * delta ^ 2)) in Hstart; [|apply Rmult_le_pos; nra].
    replace (576 * _ * _) with (576 * (INR k * delta) ^ 2 * t) in Hstart by ring.
    rewrite Hdelta in Hstart. assert (Hp : p <= 9 / 8 * t) by (unfold p; nra). unfold p in *. lra. }
  assert (Hright : 7 / 8 * g k p <= g k t).
  { eapply Rle_trans; [|apply (g_nearby k delta t p); try lra]; [rewrite Hdelta; lra|].
    pose proof (Rmult_le_pos t _ ltac:(lra) (pow2_ge_0 delta)). unfold p. lra. }
  assert (Hscales : g k t <= 3443 / 10000 * x).
  { apply Rsqr_incr_0_var; [|lra]. apply Rmult_le_reg_l with (INR K); unfold Rsqr; lra. }
  pose proof (g_near_half K x HK800 Hx Hscale) as Hleft.
  apply (witness_fails l k K t p ((1 - x) / 2)); [destruct l; cbn; lra|lra|lra|].
  pose proof (g_pos K p ltac:(lra)) as Hg. pose proof (Pass_range l t p (odd K) ltac:(lra)) as HS.
  clear - Hlikely Hright Hscales Hleft Hg HS Hx. nra.
Qed.

Theorem closed_form_lower : closed_form_lower_statement.
Proof.
  intros l k t N0. rewrite odd_eq. intros n B Ht Hthreshold. unfold n in *. split.
  - intros Hhalf. destruct k as [|K]; [apply Hthreshold|].
    now apply (threshold_above _ _ _ _ K Hthreshold), fails_below.
  - intros Hcap Hstart. pose proof (pos_INR k) as Hk.
    rewrite INR_odd in Hcap. apply Rle_div_r in Hcap; [|lra].
    assert (Hg : 0 < g k t) by (apply g_pos; nra).
    assert (Hnonneg : 0 <= 576 * INR k ^ 2 / t) by (apply Rdiv_le_0_compat; nra).
    (* N is the largest odd number up to B. *)
    destruct (nfloor_ex ((B - 1) / 2)) as [K HK]; [lra|].
    apply Rlt_le_trans with (INR (odd (S K))); [rewrite INR_odd, S_INR; lra|].
    rewrite INR_IZR_INZ. apply IZR_le, (threshold_above _ _ _ _ K Hthreshold), fails_far; auto.
    + apply Rle_div_l; [exact Ht|]. rewrite INR_odd. lra.
    + assert (Hsize : 2 * INR K <= B) by lra. unfold B in Hsize. rewrite g_L in Hsize by exact Ht.
      apply Rle_div_r in Hsize; nra.
Qed.
