hints: {odps.function.strictmode: "true", odps.sql.udf.strict.mode: "true"}
setup:
  - create table circuit_readings as select * from values (1L, 'n', '1'), (2L, 't', 'wet'), (3L, 'n', '3'), (4L, 'n', '9'), (5L, null, '7') v(k, kind, v)
  - create table circuit_ids as select * from values (1L, 'one'), (3L, 'three'), (7L, 'seven') v(id, name)
  - create table circuit_kept as select k from (select explode(sequence(1L, 30L)) as k) t where k <> 2
cases:
  - id: short-circuit-and-as-value
    evidence: derived
    sql: select k, a.kind = 'n' and cast(a.v as bigint) > 2 from circuit_readings a
    rows: [[1, false], [2, false], [3, true], [4, true], [5, null]]
  - id: short-circuit-or-as-value
    evidence: derived
    sql: select k, a.kind <> 'n' or cast(a.v as bigint) > 2 from circuit_readings a
    rows: [[1, false], [2, true], [3, true], [4, true], [5, true]]
  - id: short-circuit-null-guard-and-false
    evidence: derived
    sql: select a.kind = 'n' and cast(a.v as bigint) > 8 from circuit_readings a where k = 5
    rows: [[false]]
  - id: short-circuit-negated
    evidence: derived
    sql: select k from circuit_readings a where not (a.kind = 'n' and cast(a.v as bigint) > 2)
    rows: [[1], [2]]
  - id: short-circuit-unguarded-value
    evidence: derived
    sql: select a.k > 0 and cast(a.v as bigint) > 2 from circuit_readings a
    error: ODPS-0123091
  - id: short-circuit-long-or
    evidence: derived
    sql: select k from circuit_readings a where k = 2 or cast(a.v as bigint) = 4 or cast(a.v as bigint) = 5 or cast(a.v as bigint) = 6 or cast(a.v as bigint) = 7 or cast(a.v as bigint) = 8 or cast(a.v as bigint) = 9 or cast(a.v as bigint) = 10 or cast(a.v as bigint) = 11 or cast(a.v as bigint) = 12 or cast(a.v as bigint) = 13 or cast(a.v as bigint) = 14 or cast(a.v as bigint) = 15 or cast(a.v as bigint) = 16 or cast(a.v as bigint) = 17 or cast(a.v as bigint) = 18 or cast(a.v as bigint) = 19 or cast(a.v as bigint) = 20 or cast(a.v as bigint) = 21 or cast(a.v as bigint) = 22 or cast(a.v as bigint) = 23 or cast(a.v as bigint) = 24 or cast(a.v as bigint) = 25 or cast(a.v as bigint) = 26 or cast(a.v as bigint) = 27 or cast(a.v as bigint) = 28 or cast(a.v as bigint) = 29 or cast(a.v as bigint) = 30 or cast(a.v as bigint) = 31 or cast(a.v as bigint) = 32 or cast(a.v as bigint) = 33 or cast(a.v as bigint) = 34 or cast(a.v as bigint) = 35 or cast(a.v as bigint) = 36 or cast(a.v as bigint) = 37 or cast(a.v as bigint) = 38 or cast(a.v as bigint) = 39
    rows: [[2], [4], [5]]
  - id: short-circuit-long-or-as-value
    evidence: derived
    sql: select k, k = 2 or cast(a.v as bigint) = 4 or cast(a.v as bigint) = 5 or cast(a.v as bigint) = 6 or cast(a.v as bigint) = 7 or cast(a.v as bigint) = 8 or cast(a.v as bigint) = 9 or cast(a.v as bigint) = 10 or cast(a.v as bigint) = 11 or cast(a.v as bigint) = 12 or cast(a.v as bigint) = 13 or cast(a.v as bigint) = 14 or cast(a.v as bigint) = 15 or cast(a.v as bigint) = 16 or cast(a.v as bigint) = 17 or cast(a.v as bigint) = 18 or cast(a.v as bigint) = 19 or cast(a.v as bigint) = 20 or cast(a.v as bigint) = 21 or cast(a.v as bigint) = 22 or cast(a.v as bigint) = 23 or cast(a.v as bigint) = 24 or cast(a.v as bigint) = 25 or cast(a.v as bigint) = 26 or cast(a.v as bigint) = 27 or cast(a.v as bigint) = 28 or cast(a.v as bigint) = 29 or cast(a.v as bigint) = 30 or cast(a.v as bigint) = 31 or cast(a.v as bigint) = 32 or cast(a.v as bigint) = 33 or cast(a.v as bigint) = 34 or cast(a.v as bigint) = 35 or cast(a.v as bigint) = 36 or cast(a.v as bigint) = 37 or cast(a.v as bigint) = 38 or cast(a.v as bigint) = 39 from circuit_readings a
    rows: [[1, false], [2, true], [3, false], [4, true], [5, true]]
  - id: short-circuit-in-both-branches
    evidence: derived
    sql: select k from circuit_readings a where (a.kind rlike '^(?=n)' and cast(a.v as bigint) > 2) or (k = 5 and cast(a.v as bigint) > 2)
    rows: [[3], [4], [5]]
  - id: short-circuit-before-list
    evidence: derived
    sql: select k from circuit_readings a where a.kind rlike '^(?=n)' and cast(a.v as bigint) in (1, 3, 5, 7, 11, 13)
    rows: [[1], [3]]
  - id: short-circuit-case-around-list
    evidence: derived
    sql: select k, case when a.kind = 'n' then cast(a.v as bigint) in (1, 3, 5, 7, 11, null) end from circuit_readings a
    rows: [[1, true], [2, null], [3, true], [4, null], [5, null]]
  - id: short-circuit-long-list-as-guard
    evidence: derived
    sql: select k from circuit_readings a where k in (1, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63, 64, 65, 66, 67, 68, 69, 70, 71, 72, 73, 74, 75, 76, 77, 78, 79, 80, 81, 82, 83, 84, 85, 86, 87, 88, 89, 90, 91, 92, 93, 94, 95, 96, 97, 98, 99, 100, 101, 102, 103, 104, 105, 106, 107, 108, 109) and cast(a.v as bigint) > 4
    rows: [[4], [5]]
  - id: short-circuit-aggregate-filter
    evidence: derived
    sql: select sum(cast(a.v as bigint)) filter (where a.kind = 'n'), count(distinct cast(a.v as bigint)) filter (where a.kind rlike '^(?=n)') from circuit_readings a
    rows: [[13, 3]]
  - id: short-circuit-filter-of-aggregates-that-skip-nulls
    evidence: derived
    sql: select size(collect_list(cast(a.v as bigint)) filter (where a.kind = 'n')), max_by(k, cast(a.v as bigint)) filter (where nullif(a.kind, 't') = 'n') from circuit_readings a
    rows: [[3, 4]]
  - id: short-circuit-computed-outside
    evidence: derived
    sql: select n from (select if(a.kind = 'n', k + 1, 0) g, cast(a.v as bigint) n from circuit_readings a) t where g > 2
    rows: [[3], [9]]
  - id: short-circuit-left-join-key
    evidence: derived
    sql: select k, b.name from circuit_readings a left join circuit_ids b on a.kind = 'n' and cast(a.v as bigint) = b.id
    rows: [[1, "one"], [2, null], [3, "three"], [4, null], [5, null]]
  - id: short-circuit-left-join-key-unguarded
    evidence: derived
    sql: select k, b.name from circuit_readings a left join circuit_ids b on a.k > 0 and cast(a.v as bigint) = b.id
    error: ODPS-0123091
  - id: short-circuit-full-join-key
    evidence: derived
    sql: select count(*), count(k), count(id) from circuit_readings a full join circuit_ids b on a.kind = 'n' and cast(a.v as bigint) = b.id
    rows: [[6, 5, 3]]
  - id: short-circuit-anti-join-key
    evidence: derived
    sql: select k from circuit_readings a left anti join circuit_ids b on a.kind rlike '^(?=n)' and cast(a.v as bigint) = b.id
    rows: [[2], [4], [5]]
  - id: short-circuit-right-join-null-safe-key
    evidence: derived
    sql: select k, b.name from circuit_ids b right join circuit_readings a on a.kind = 'n' and cast(a.v as bigint) <=> b.id
    rows: [[1, "one"], [2, null], [3, "three"], [4, null], [5, null]]
  - id: short-circuit-after-the-key
    evidence: derived
    sql: select k, b.name from circuit_readings a left join circuit_ids b on a.k = b.id and cast(a.v as bigint) >= b.id
    rows: [[1, "one"], [2, null], [3, "three"], [4, null], [5, null]]
  - id: short-circuit-range-join
    evidence: derived
    sql: select /*+ mapjoin(b) */ k, b.name from circuit_readings a left join circuit_ids b on a.kind = 'n' and cast(a.v as bigint) > b.id and cast(a.v as bigint) < b.id + 3
    rows: [[1, null], [2, null], [3, "one"], [4, "seven"], [5, null]]
  - id: short-circuit-earlier-join
    evidence: derived
    sql: select a.k, b.name from circuit_readings a join circuit_kept c on a.k = c.k join circuit_ids b on cast(a.v as bigint) = b.id
    rows: [[1, "one"], [3, "three"], [5, "seven"]]
  - id: short-circuit-earlier-subquery
    evidence: derived
    sql: select a.k, b.name from (select * from circuit_readings where k in (select k from circuit_kept)) a join circuit_ids b on cast(a.v as bigint) = b.id
    rows: [[1, "one"], [3, "three"], [5, "seven"]]
  - id: short-circuit-later-join-is-no-guard
    evidence: derived
    sql: select sum(n) from (select k, cast(a.v as bigint) n from circuit_readings a) t join circuit_kept c on t.k = c.k
    error: ODPS-0123091
  - id: short-circuit-merge-branch
    evidence: derived
    setup:
      - create table circuit_merged (id bigint, n bigint) tblproperties ('transactional' = 'true')
      - insert into circuit_merged values (2, 0), (3, 0)
      - merge into circuit_merged m using circuit_readings a on a.k = m.id when matched and a.kind = 'n' and cast(a.v as bigint) > 0 then update set n = cast(a.v as bigint)
    sql: select id, n from circuit_merged
    rows: [[2, 0], [3, 3]]
  - id: short-circuit-condition-on-a-guarded-column
    evidence: derived
    sql: select k from (select k, to_date(concat('2031010', v), 'yyyymmdd') d from circuit_readings where kind rlike '^(?=n)') t where d is not null
    rows: [[1], [3], [4]]
