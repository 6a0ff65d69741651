(** docs/proofs/even-sizes.md: Lemma 9 fails at an even N, and what a rule may do instead. *)
From Coq Require Import Reals Lra Lia.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Facts LargeSamples LowerBound.
Open Scope R_scope.
Set Bullet Behavior "Strict Subproofs".

(** * What fails *)

Theorem Pass_values : Pass_values_statement.
Proof. repeat split; intros; expand_Pass; field. Qed.

(** From N = 5 on, sigma <= 0.26, and below 2/15 the test passes with a chance of at most 7.5 p. *)
Lemma Holds_three_third K : (2 <= K)%nat -> Holds Lemma9 (odd 1) (1 / 3) (odd K).
Proof.
  intros HK. pose proof (le_INR _ _ HK) as HK'. cbn [INR] in HK'.
  assert (Hsigma : sigma_le K (26 / 100)).
  { apply (sigma_falls_squared 1 K _ _ sigma_three); [lia|lra|cbn [INR]; lra]. }
  apply Holds_9_of_half, (holds_on_half _ _ _ _ _ (2 / 15) (Nat.lt_le_incl _ _ HK) Hsigma);
    [unfold g; rewrite T_three; lra|lra|].
  intros p Hp. pose proof (Pass_range Lemma9 (1 / 3) p (odd K) ltac:(lra)) as HS.
  assert (Hrare : Pass Lemma9 (1 / 3) p (odd K) <= (p / (2 / 15)) ^ 1).
  { apply Pass_below; [easy|lra|lra|]. rewrite INR_odd. cbn [INR]. lra. }
  assert (Hg : g K p <= 10 * p ^ 2).
  { eapply Rle_trans; [apply (g_falls 2); [exact HK|lra]|]. apply Rle_div_l; [lra|].
    pose proof (T_range 2 p ltac:(lra)). pose proof (Ibeta_le_monomial 2 2 p ltac:(lra)) as Hle.
    fold (T 2) in Hle. rewrite !beta_const_SS, beta_const_0 in Hle. cbn [INR] in Hle. nra. }
  set (S := Pass _ _ _ _) in *.
  apply Rle_trans with (S * (26 / 100) + (1 - S) * (10 * p ^ 2)); [nra|].
  apply Rle_trans with (15 / 2 * p * (26 / 100) + (1 - 15 / 2 * p) * (10 * p ^ 2)).
  - assert (10 * p ^ 2 <= 26 / 100) by nra. nra.
  - replace (g 1 p) with (p * (3 - 8 * p + 4 * p ^ 2)) by (unfold g; rewrite T_three; field; lra).
    pose proof (Rmult_le_pos p _ ltac:(lra) (pow2_ge_0 (p - 9 / 79))). lra.
Qed.

Lemma threshold_three_third : IsThreshold Lemma9 3 (1 / 3) 3.
Proof.
  split; [now exists 1%Z|]. split; [easy|]. split.
  - intros N [K ->]%Odd_odd HN. destruct (Nat.eq_dec K 1) as [->|HK].
    + intros p _. cbn [Nat.add]. rewrite (proj2 (proj2 Pass_values)). lra.
    + apply Holds_three_third. lia.
  - intros N1 [K1 ->] Hpos Hfrom. apply Z.nlt_ge. intros Hlt.
    apply (fails_below Lemma9 0 (1 / 3)); [lra|easy|]. apply Hfrom; [apply odd_Odd|lia].
Qed.

Theorem Holds_values : Holds_values_statement.
Proof.
  split; [exact threshold_three_third|].
  apply (witness_fails Lemma9 1 1 (1 / 4) (1 / 10) (1 / 4)); [cbn; lra|lra|lra|].
  cbn [Nat.add]. expand_Pass. unfold g. rewrite !T_three. lra.
Qed.

(** With four labels the test can pass, but the vote is still among three. *)
Theorem lemma_9_even_witness : lemma_9_even_witness_statement.
Proof.
  split; [exact threshold_three_third|]. unfold HoldsEven.
  generalize (chord_le_Lhat 1 (1 / 100) (1 / 4) ltac:(lra) ltac:(lra)).
  cbn [Nat.add Nat.sub]. expand_Pass. rewrite (L_T 1). unfold g. rewrite !T_three. lra.
Qed.

Theorem lemma_9_even_false : lemma_9_even_false_statement.
Proof.
  intros Heven. destruct lemma_9_even_witness as [Hleast Hfails].
  apply Hfails, (Heven _ _ 3%Z); [apply (odd_Odd 1)|lra|exact Hleast|now exists 2%nat|easy|lra].
Qed.

(** * What a rule may do *)

(** A stricter test and a larger vote are safe. *)
Lemma stricter_is_safe n t K p passing : Holds Lemma9 n t (odd K) -> 0 <= p <= 1 ->
  0 <= passing <= Pass Lemma9 t p (odd K) ->
  forall v w, Nat.Odd v -> Nat.Odd w -> (odd K <= v)%nat -> (odd K <= w)%nat ->
  passing * Lhat p v + (1 - passing) * L p w <= L p n.
Proof.
  intros Hholds Hp Hpassing v w [V ->]%Odd_odd [W ->]%Odd_odd HV HW. specialize (Hholds p Hp).
  pose proof (Pass_range Lemma9 t p (odd K) Hp) as HS.
  apply Rle_trans with (passing * Lhat p (odd K) + (1 - passing) * L p (odd K)).
  - apply Rplus_le_compat; apply Rmult_le_compat_l; try lra; [apply Lhat_falls|apply L_falls];
      auto; lia.
  - pose proof (L_le_Lhat K p Hp). nra.
Qed.

Lemma Even_succ_odd m : Nat.Even m -> (2 <= m)%nat -> exists K, m = S (odd K).
Proof. intros [j ->] Hm. exists (j - 1)%nat. lia. Qed.

Theorem even_sizes : even_sizes_statement.
Proof.
  intros n t m p Heven Hm Hp safe narrow. destruct (Even_succ_odd m Heven Hm) as [K Hodd].
  assert (Hpos : 0 < INR m + 1) by apply INR_plus_1_pos.
  replace (m - 1)%nat with (odd K) by lia. split; [intros Hholds; split|intros Hholds].
  - (* A is Lemma 9's own test. *)
    refine (stricter_is_safe n t K p _ Hholds Hp _). pose proof (Pass_range Lemma9 t p (odd K) Hp).
    lra.
  - (* If B passes, then A does, whatever the last label is. *)
    refine (stricter_is_safe n t K p _ Hholds Hp _). unfold narrow. split.
    + apply (mean_range _ _ _ Hp). intros x. by_cases; lra.
    + rewrite Hodd, mean_succ, S_INR. apply (mean_le _ _ _ _ Hp). intros x. by_cases; lra.
  - (* If C passes, then so does the lower test on one more label, whatever that label is. *)
    assert (Hnext : (m + 1)%nat = odd (S K)) by lia. rewrite Hnext in Hholds |- *.
    refine (stricter_is_safe n _ (S K) p _ Hholds Hp _). split; [now apply Pass_range|].
    rewrite <- Hnext, Nat.add_1_r. cbn [Pass]. rewrite mean_succ, S_INR.
    replace (t * INR m / _ * _) with (t * INR m) by (field; lra).
    replace ((1 - t * INR m / _) * _) with ((1 - t) * INR m + 1) by (field; lra).
    apply (mean_le _ _ _ _ Hp). intros x. by_cases; lra.
Qed.

(** Once tN >= 2, the paper's test is stricter than B at the level t/2. *)
Theorem lemma_9_even_eventually : lemma_9_even_eventually_statement.
Proof.
  intros n t Hn Ht. destruct (lemma_9 n (t / 2) Hn ltac:(lra)) as [N0 Hfrom].
  destruct (nfloor_ex (2 / t)) as (M & _ & HM); [apply Rdiv_le_0_compat; lra|].
  rewrite Rlt_div_l, <- S_INR in HM by exact Ht.
  exists (Z.to_nat N0 + M + 2)%nat. intros N p Heven Hlarge Hp.
  assert (Hwide : 2 <= t * INR N) by (pose proof (le_INR (S M) N ltac:(lia)); nra).
  destruct (Even_succ_odd N Heven ltac:(lia)) as [K HK].
  unfold HoldsEven. replace (N - 1)%nat with (odd K) by lia.
  apply (stricter_is_safe n (t / 2) K); auto using odd_Odd.
  - apply Hfrom; [apply odd_Odd|lia].
  - split; [now apply Pass_range|]. cbn [Pass]. rewrite HK, S_INR in *. rewrite mean_succ.
    apply (mean_le _ _ _ _ Hp). intros x. by_cases; lra.
Qed.

(** * Ties *)

(** Of 2k+2 labels, P[X > k] and P[X > k+1] have the mean T. *)
Lemma tails_around_tie k p : Ibeta k (S k) p + Ibeta (S k) k p = 2 * T k p.
Proof.
  revert p. apply (eq_by_derive _ _ (fun p => 2 * density k k p) 0).
  - intros x. derive_Ibeta. unfold density. rewrite (beta_const_sym k (S k)), beta_const_S.
    cbn [pow]. field_nat.
  - intros x. unfold T. derive_Ibeta. ring.
  - rewrite T_0, !Ibeta_0. ring.
Qed.

Theorem even_ties : even_ties_statement.
Proof.
  intros m p Heven Hm. destruct (Even_succ_odd m Heven Hm) as [k Hodd]. cbv zeta.
  replace (m - 1)%nat with (odd k) by lia.
  replace (INR m / 2) with (INR k + 1) by (rewrite Hodd, S_INR, INR_odd; field).
  rewrite (mean_ext _ _ _
    (fun x => p * 1 + (1 / 2 - p) * (1 * less (INR k) x + 1 * less (INR k + 1) x))).
  - rewrite !mean_linear, mean_const.
    replace m with (S (k + S k)) at 1 by lia. replace m with (S (S k + k)) by lia.
    rewrite !mean_tail by (rewrite ?S_INR; lra).
    rewrite !Rmult_1_l, tails_around_tie, L_T. field.
  - intros i. destruct (le_lt_dec i k) as [Hi|Hi]; apply le_INR in Hi; rewrite ?S_INR in Hi;
      by_cases; lra.
Qed.
