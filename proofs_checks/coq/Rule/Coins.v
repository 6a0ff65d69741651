(* Independent coins: their number of ones is binomial, so a vote among them errs with chance L,
   and a test of them passes with Lemma 9's chance. *)
From Coq Require Import Reals List Bool Lra Lia.
From SmartRule Require Import Spec Rule.Imported Rule.Expectation.
Import ListNotations.
Open Scope R_scope.

Definition coin (p : R) : weighted bool := [(p, true); (1 - p, false)].

Lemma expect_coin p f : expect (coin p) f = p * f true + (1 - p) * f false.
Proof. cbn. ring. Qed.

Lemma coin_law p : 0 <= p <= 1 -> is_law (coin p).
Proof.
  intros Hp. split.
  - intros w y [[= <- _]|[[= <- _]|[]]]; lra.
  - rewrite expect_coin. ring.
Qed.

(** * The binomial law *)

Lemma choose_first n : choose n 0 = 1.
Proof. unfold Binomial.C. rewrite Nat.sub_0_r. cbn [fact INR]. field. apply INR_fact_neq_0. Qed.

Lemma choose_last n : choose n n = 1.
Proof. now rewrite pascal_step1, Nat.sub_diag, choose_first. Qed.

Definition binomial_sum (p : R) (n : nat) (f : nat -> R) : R :=
  sum_f_R0 (fun i => choose n i * p ^ i * (1 - p) ^ (n - i) * f i) n.

(* Pascal's rule: the first coin is a one or a zero. *)
Lemma binomial_sum_S p n f :
  binomial_sum p (S n) f = p * binomial_sum p n (fun i => f (S i)) + (1 - p) * binomial_sum p n f.
Proof.
  unfold binomial_sum. set (term n f i := choose n i * p ^ i * (1 - p) ^ (n - i) * f i).
  fold (term (S n) f) (term n f) (term n (fun i => f (S i))).
  assert (Hpartial : forall k, (k <= n)%nat ->
    sum_f_R0 (term (S n) f) k + p * term n (fun i => f (S i)) k
    = p * sum_f_R0 (term n (fun i => f (S i))) k + (1 - p) * sum_f_R0 (term n f) k).
  { induction k as [|k IH]; intros Hk; cbn [sum_f_R0].
    - unfold term. rewrite !choose_first, !Nat.sub_0_r. cbn [pow]. ring.
    - enough (term (S n) f (S k) = p * term n (fun i => f (S i)) k + (1 - p) * term n f (S k))
        by (specialize (IH ltac:(lia)); lra).
      unfold term. rewrite <- pascal, Nat.sub_succ by lia.
      replace (n - k)%nat with (S (n - S k)) by lia. cbn [pow]. ring. }
  rewrite <- Hpartial, tech5 by lia. f_equal.
  unfold term. rewrite !choose_last, !Nat.sub_diag. cbn [pow]. ring.
Qed.

Lemma coins_binomial p n f :
  expect (iid (coin p) n) (fun ys => f (count_ones ys)) = binomial_sum p n f.
Proof.
  revert f. induction n as [|n IH]; intros f.
  - rewrite iid_0. unfold binomial_sum. cbn [sum_f_R0]. rewrite choose_first. cbn. ring.
  - now rewrite iid_S, expect_coin, binomial_sum_S, <- !IH.
Qed.

Lemma coins_at_most p n k : (k <= n)%nat ->
  chance (iid (coin p) n) (fun ys => count_ones ys <=? k)%nat
  = sum_f_R0 (fun i => choose n i * p ^ i * (1 - p) ^ (n - i)) k.
Proof.
  intros Hk. unfold chance. rewrite (coins_binomial p n (fun i => one_if (i <=? k)%nat)).
  unfold binomial_sum. generalize n at 1 2 4 5. intros size.
  induction Hk as [|n Hk IH].
  - apply sum_eq. intros i Hi. rewrite leb_correct by easy. apply Rmult_1_r.
  - rewrite tech5, IH, leb_correct_conv by lia. cbn [one_if]. ring.
Qed.

Lemma coins_flip p n f :
  expect (iid (coin (1 - p)) n) f = expect (iid (coin p) n) (fun ys => f (map negb ys)).
Proof.
  revert f. induction n as [|n IH]; intros f.
  - now rewrite !iid_0.
  - rewrite !iid_S, !expect_coin, !IH. cbn [map negb]. ring.
Qed.

Lemma count_ones_flip ys : (count_ones (map negb ys) + count_ones ys = length ys)%nat.
Proof. unfold count_ones. induction ys as [|[|] ys IH]; cbn; lia. Qed.

(** * The vote *)

(* The chance that the answer y is wrong, if the label is 1 with chance p. *)
Definition miss (p : R) (y : bool) : R := if y then 1 - p else p.

(* Eq. 3: its two sums are the votes with few ones, and those with few zeros. *)
Lemma coins_majority p n : Nat.Odd n ->
  expect (iid (coin p) n) (fun ys => miss p (majority ys)) = L p n.
Proof.
  intros [k Hn]. set (few ys := (count_ones ys <=? k)%nat).
  transitivity (p * chance (iid (coin p) n) few + (1 - p) * chance (iid (coin (1 - p)) n) few).
  - unfold chance. rewrite coins_flip, <- !expect_scale_l, <- expect_plus.
    apply iid_ext. intros ys Hlength. pose proof (count_ones_flip ys) as Hflip.
    unfold majority, few.
    destruct (Nat.ltb_spec (length ys) (2 * count_ones ys)), (Nat.leb_spec (count_ones ys) k),
      (Nat.leb_spec (count_ones (map negb ys)) k); try lia; cbn; ring.
  - unfold few, L. rewrite !coins_at_most, !scal_sum by lia.
    rewrite <- (Nat.div_unique n 2 k 1) by lia. replace (1 - (1 - p)) with p by ring.
    f_equal; apply sum_eq; intros i _; rewrite pow_add; ring.
Qed.

(** * Dropping the last of an even number *)

Definition odd_floor (n : nat) : nat := if Nat.even n then pred n else n.

Lemma odd_floor_le n : (odd_floor n <= n)%nat.
Proof. unfold odd_floor. destruct (Nat.even n); lia. Qed.

Lemma odd_floor_spec m n :
  Nat.Odd m -> (m <= n)%nat -> Nat.Odd (odd_floor n) /\ (m <= odd_floor n)%nat.
Proof.
  intros [j Hm] Hle. unfold odd_floor. destruct (Nat.even n) eqn:Hparity.
  - apply Nat.even_spec in Hparity as [k Hn]. split; [exists (k - 1)%nat|]; lia.
  - split; [|easy]. apply Nat.odd_spec. now rewrite <- Nat.negb_even, Hparity.
Qed.

Lemma odd_part_length ys : length (odd_part ys) = odd_floor (length ys).
Proof.
  unfold odd_part, odd_floor. destruct (Nat.even (length ys)); [|reflexivity].
  rewrite removelast_firstn_len, firstn_length. lia.
Qed.

Lemma odd_part_odd ys : Nat.Odd (length ys) -> odd_part ys = ys.
Proof. intros Hodd%Nat.odd_spec. unfold odd_part. now rewrite <- Nat.negb_odd, Hodd. Qed.

Lemma iid_odd_part (d : weighted bool) {Hd : is_law d} n f :
  expect (iid d n) (fun ys => f (odd_part ys)) = expect (iid d (odd_floor n)) f.
Proof.
  rewrite (iid_ext d n _ (fun ys => f (if Nat.even n then removelast ys else ys)))
    by now intros ys <-.
  unfold odd_floor. destruct (Nat.even n); [|reflexivity].
  destruct n as [|n]; cbn [pred]; [now rewrite !iid_0|].
  rewrite <- Nat.add_1_r, iid_plus. apply expect_ext. intros ys.
  rewrite iid_S, <- (expect_const d (f ys)). apply expect_ext. intros y.
  now rewrite iid_0, removelast_last.
Qed.

(** * The test *)

Lemma coins_mixed eps p m : chance (iid (coin p) m) (mixed eps) = Pass Lemma9 eps p m.
Proof.
  set (inside i := less (eps * INR m) (INR i) * less (INR i) ((1 - eps) * INR m)).
  change (Pass Lemma9 eps p m) with (binomial_sum p m inside). rewrite <- coins_binomial.
  apply iid_ext. intros ys Hlength. unfold mixed, inside, less. rewrite Hlength.
  do 2 destruct Rlt_dec; cbn; ring.
Qed.

(* The bound on a cell's new error: it may be split if it passes, and otherwise stays whole. *)
Definition outcome_bound (passed : bool) (p : R) (m : nat) : R :=
  if passed then Lhat p m else L p m.

Section Lemma9.
  Variables (n N m : nat) (eps p : R).
  Hypothesis HN : HoldsFrom Lemma9 n eps (Z.of_nat N).
  Hypotheses (Hodd : Nat.Odd m) (Hm : (N <= m)%nat) (Hp : 0 <= p <= 1).

  (* Lemma 9 says that this bound is on average at most the old error. *)
  Lemma coins_outcome :
    expect (iid (coin p) m) (fun ys => outcome_bound (mixed eps ys) p m) <= L p n.
  Proof.
    pose proof (coin_law p Hp) as Hcoin. unfold outcome_bound.
    rewrite (expect_if _ (mixed eps)), expect_scale_r.
    fold (chance (iid (coin p) m) (mixed eps)). rewrite coins_mixed.
    apply HN; [easy|lia|exact Hp].
  Qed.

  (* So is the smaller of its two values. *)
  Lemma unsplit_gains : L p m <= L p n.
  Proof.
    pose proof (coin_law p Hp) as Hcoin.
    eapply Rle_trans; [|apply coins_outcome]. apply (expect_at_least _). intros ys.
    destruct (mixed eps ys); [now apply Lhat_majorizes|apply Rle_refl].
  Qed.
End Lemma9.
