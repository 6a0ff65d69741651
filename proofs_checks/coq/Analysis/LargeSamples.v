(** Theorem C of docs/proofs/closed-form.md, and from it the paper's Lemmas 5, 8 and 9. *)
From Coq Require Import Reals Lra Lia Wf_nat Classical.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Facts.
Open Scope R_scope.
Set Bullet Behavior "Strict Subproofs".

(** * Step 1: the test is rarely passed below t *)

(** On (0,e], the chance of i ones has a slope of at least j. *)
Lemma term_le p e i m j : 0 < p <= e -> e < 1 -> (INR i + INR m) * e + INR j <= INR i ->
  p ^ i * (1 - p) ^ m <= (p / e) ^ j * (e ^ i * (1 - e) ^ m).
Proof.
  intros Hp He Hi. pose proof (pos_INR i). pose proof (pos_INR m) as Hm. pose proof (pos_INR j).
  rewrite <- !Rpower_pow by (try apply Rdiv_lt_0_compat; lra).
  unfold Rpower. rewrite <- !exp_plus, ln_div by lra. apply exp_le.
  pose proof (ln_diff_le p e ltac:(lra) ltac:(lra)) as Hones.
  pose proof (ln_diff_le (1 - p) (1 - e) ltac:(lra) ltac:(lra)) as Hzeros.
  apply (Rmult_le_compat_l (INR i - INR j)) in Hones; [|nra].
  apply (Rmult_le_compat_l _ _ _ Hm) in Hzeros.
  enough (0 <= (INR i - INR j) * (1 - p / e) + INR m * (1 - (1 - p) / (1 - e))) by lra.
  replace (_ + _) with ((e - p) * ((INR i - INR j) * (1 - e) - INR m * e) / (e * (1 - e)))
    by (field; lra).
  apply Rdiv_le_0_compat; [apply Rmult_le_pos|]; nra.
Qed.

Theorem Pass_below l t p e N j : l <> Lemma5 -> 0 < p <= e -> e < 1 -> INR j <= INR N * (t - e) ->
  Pass l t p N <= (p / e) ^ j.
Proof.
  intros Hl Hp He Hj. apply Rle_trans with (Pass Lemma8 t p N).
  { destruct l; [easy|lra|apply Pass_9_le_8; lra]. }
  rewrite <- (mean_const e N ((p / e) ^ j)). apply sum_Rle. intros i Hi.
  pose proof (choose_pos N i) as Hchoose. by_cases.
  - enough (p ^ i * (1 - p) ^ (N - i) <= (p / e) ^ j * (e ^ i * (1 - e) ^ (N - i))) by nra.
    apply term_le; [exact Hp|exact He|]. rewrite minus_INR by exact Hi. lra.
  - rewrite Rmult_0_r. apply Rmult_le_pos; [|apply pow_le, Rdiv_le_0_compat; lra].
    do 2 (apply Rmult_le_pos; [|apply pow_le; lra]). lra.
Qed.

(** * Step 2: a criterion, with m = 2 and mu = 1/4 *)

Theorem criterion l k K t s e : (k <= K)%nat -> 0 < e < 1 / 2 -> e <= t ->
  2 * INR k <= INR (odd K) * (t - e) -> sigma_le K s -> 5 / 4 * s <= g k e ->
  Holds l (odd k) t (odd K).
Proof.
  intros HkK He Het Hroom Hs Hse. pose proof (sigma_le_pos K s Hs) as Hs0.
  apply Holds_of_half; [lra|]. intros p Hrange Hp.
  destruct (classic (l = Lemma5)) as [->|Hl].
  { cbn in Hrange. apply holds_at_of_Lhat, (Lhat_beyond k K s e); auto; lra. }
  apply (holds_on_half l k K t s e); auto; [lra|]. clear p Hrange Hp. intros p Hp.
  pose proof (Pass_range l t p (odd K) ltac:(lra)) as HS. set (S := Pass _ _ _ _) in *.
  set (x := g k p / g k e). assert (Hx : 0 < x) by (apply Rdiv_lt_0_compat; apply g_pos; lra).
  replace (g k p) with (x * g k e) by (unfold x; field; lra).
  destruct (Rle_dec 1 x) as [Hx1|Hx1]; [specialize (Hs p ltac:(lra)); nra|].
  assert (Hg : g K p <= x * s).
  { pose proof (g_ratio_rises k (K - k) p e ltac:(lra) ltac:(lra)) as Hratio.
    replace (k + (K - k))%nat with K in Hratio by lia.
    replace (_ * g k p) with (x * g K e) in Hratio by (unfold x; field; lra).
    specialize (Hs e He). nra. }
  assert (Hrare : S <= x ^ 2).
  { apply Rle_trans with ((p / e) ^ (k * 2)).
    - apply Pass_below; [exact Hl|lra|lra|]. rewrite mult_INR. change (INR 2) with 2. lra.
    - rewrite pow_mult. apply pow_incr. split; [apply pow_le, Rdiv_le_0_compat; lra|].
      apply Rle_div_r; [lra|]. apply g_ge_power; lra. }
  assert (Hmu : S * (1 - x) <= x / 4).
  { pose proof (Rmult_le_pos x _ ltac:(lra) (pow2_ge_0 (x - 1 / 2))). nra. }
  apply Rle_trans with (s * (x + S * (1 - x))); [nra|].
  apply Rle_trans with (x * (5 / 4 * s)); nra.
Qed.

(** * Step 3: the size of sigma *)

Lemma sigma_seventeen : sigma_le 8 (1 / 10).
Proof.
  assert (HT : 1928 / 10000 <= T 8 (31 / 78) <= 1929 / 10000) by (expand_votes; lra).
  assert (Hd : 9407 / 10000 <= 31 / 78 * density 8 8 (31 / 78) <= 9408 / 10000)
    by (expand_votes; lra).
  assert (Hslope : 0 <= g_slope 8 (31 / 78) <= 1 / 100).
  { unfold g_slope. set (ratio := _ / T 8 _).
    enough (4875 / 1000 <= ratio <= 4885 / 1000) by lra.
    split; [apply -> Rle_div_r|apply Rle_div_l]; lra. }
  apply (sigma_le_rational 8 (31 / 78)); unfold g; lra.
Qed.

(** * Step 4: the constants *)

(** Fact 3 and Bernoulli's inequality. *)
Lemma g_nearby k delta e v : 0 < e <= v -> v < 1 / 2 -> 0 <= delta <= 1 -> (1 - delta) * v <= e ->
  (1 - INR k * delta) * g k v <= g k e.
Proof.
  intros He Hv Hdelta Hnear. eapply Rle_trans; [|now apply (g_ge_power k e v)].
  apply Rmult_le_compat_r; [left; apply g_pos; lra|].
  eapply Rle_trans; [now apply bernoulli|]. apply pow_incr. split; [|apply Rle_div_r]; lra.
Qed.

Theorem Holds_large l k K t tau : (1 <= k)%nat -> 0 < tau <= t -> tau < 1 / 2 ->
  8 * INR k ^ 2 <= INR (odd K) * tau -> 1 <= INR (odd K) * (2 * g k tau ^ 2) ->
  Holds l (odd k) t (odd K).
Proof.
  intros Hk%le_INR Htau Hhalf Hstart Hsize. cbn [INR] in Hk.
  pose proof (pos_INR K) as HK. pose proof (g_pos k tau ltac:(lra)) as Hg.
  assert (Hlarge : 16 * INR k < INR (odd K)) by (rewrite INR_odd in *; nra).
  assert (H8k : (8 * k <= K)%nat).
  { enough (16 * k < odd K)%nat by lia. apply INR_lt. rewrite mult_INR. cbn [INR] in *. lra. }
  assert (Hk1 : (1 <= k)%nat) by now apply INR_le.
  set (delta := / (4 * INR k)).
  assert (Hdelta : INR k * delta = 1 / 4) by (unfold delta; field; lra).
  assert (Hsmall : 0 < delta <= 1 / 4) by nra.
  apply (criterion l k K t (3 / 5 * g k tau) ((1 - delta) * tau)); [lia|nra|nra| | |].
  - apply Rle_trans with (INR (odd K) * tau * delta); [|nra].
    unfold delta. apply -> Rle_div_r; lra.
  - apply (sigma_falls_squared 8 K _ _ sigma_seventeen); [lia|lra|].
    rewrite INR_odd in Hsize. cbn [INR]. nra.
  - eapply Rle_trans; [|apply (g_nearby k delta _ tau); nra]. rewrite Hdelta. lra.
Qed.

(** Fact 7.4. *)
Lemma Holds_one l t K : 0 < t -> Holds l (odd 0) t (odd K).
Proof.
  intros Ht. apply Holds_of_half; [lra|]. intros p _ Hp.
  apply holds_at_of_Lhat, Lhat_le_one; lra.
Qed.

Theorem closed_form : closed_form_statement.
Proof.
  intros l t Ht. split.
  - split; [now exists 0%Z|]. split; [easy|]. split; [|easy].
    intros N [K ->]%Odd_odd _. now apply Holds_one.
  - intros k N Hk [K ->]%Odd_odd. rewrite odd_eq. intros n tau excess Hbound.
    pose proof (Rle_trans _ _ _ (Rmax_l _ _) Hbound) as Hstart.
    pose proof (Rle_trans _ _ _ (Rmax_r _ _) Hbound) as Hsize.
    assert (Hcap : 0 < INR k / INR n < 1 / 2).
    { apply le_INR in Hk. unfold n. rewrite INR_odd. cbn [INR] in Hk.
      split; [apply Rdiv_lt_0_compat|apply Rlt_div_l]; lra. }
    assert (Htau : 0 < tau <= t /\ tau < 1 / 2) by (unfold tau, Rmin; destruct Rle_dec; lra).
    unfold excess, n in Hsize. rewrite g_L in Hsize by lra. pose proof (g_pos k tau ltac:(lra)).
    apply (Holds_large l k K t tau); try easy; apply Rle_div_l; nra.
Qed.

(** * Lemmas 5, 8 and 9 *)

Theorem Holds_eventually l n t : Nat.Odd n -> 0 < t -> exists N0, HoldsFrom l n t N0.
Proof.
  intros [[|k] ->] Ht; destruct (closed_form l t Ht) as [Hone Hlarge].
  - exists 1%Z. apply Hone.
  - specialize (Hlarge (S k)). cbv zeta in Hlarge. set (bound := Rmax _ _) in Hlarge.
    destruct (INR_unbounded bound) as [N0 HN0]. exists (Z.of_nat N0).
    intros N HN Hle%Nat2Z.inj_le%le_INR. apply Hlarge; [lia|exact HN|lra].
Qed.

Theorem lemma_5 : lemma_5_statement. Proof. exact (Holds_eventually Lemma5). Qed.
Theorem lemma_8 : lemma_8_statement. Proof. exact (Holds_eventually Lemma8). Qed.
Theorem lemma_9 : lemma_9_statement. Proof. exact (Holds_eventually Lemma9). Qed.

(** So there is a least N0. *)
Theorem threshold_unique : threshold_unique_statement.
Proof.
  intros l n t Hn Ht. set (works K := HoldsFrom l n t (Z.of_nat (odd K))).
  destruct (dec_inh_nat_subset_has_unique_least_element works) as (K & [HK Hleast] & _).
  - intros K. apply classic.
  - destruct (Holds_eventually l n t Hn Ht) as [N0 HN0]. exists (Z.to_nat N0).
    intros N HN Hle. apply HN0; [exact HN|lia].
  - assert (Hthreshold : IsThreshold l n t (Z.of_nat (odd K))).
    { split; [exists (Z.of_nat K); lia|]. split; [lia|]. split; [exact HK|].
      intros N1 [K1 ->] Hpos HN1. enough (K <= Z.to_nat K1)%nat by lia.
      apply Hleast. intros N HN Hle. apply HN1; [exact HN|lia]. }
    eexists. split; [exact Hthreshold|]. intros N1 (Hodd1 & Hpos1 & Hfrom1 & Hleast1).
    destruct Hthreshold as (Hodd0 & Hpos0 & Hfrom0 & Hleast0). apply Z.le_antisymm; auto.
Qed.

(** Lemma 9's test is the stricter, and its inequality is symmetric. *)
Lemma Holds_8_to_9 k K t : Holds Lemma8 (odd k) t (odd K) -> Holds Lemma9 (odd k) t (odd K).
Proof.
  intros Hholds. apply Holds_9_of_half. intros p Hp. specialize (Hholds p Hp). unfold holds_at.
  pose proof (Pass_9_le_8 t p (odd K) ltac:(lra)). pose proof (L_le_Lhat K p ltac:(lra)). nra.
Qed.

Theorem lemma_8_to_9 : lemma_8_to_9_statement.
Proof.
  intros n t [k ->]%Odd_odd.
  assert (Hsame : forall N, Nat.Odd N -> Holds Lemma8 (odd k) t N -> Holds Lemma9 (odd k) t N).
  { intros N [K ->]%Odd_odd. apply Holds_8_to_9. }
  split; [exact Hsame|]. intros N8 N9 (Hodd & Hpos & Hfrom & _) (_ & _ & _ & Hleast).
  apply (Hleast N8 Hodd Hpos). intros N HN Hle. auto.
Qed.
