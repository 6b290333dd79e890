-- The State Council's notice for 2027, 国办发明电〔2026〕10号. A day that the owner has entered already stays as it is.
with days (date, kind, name) as (values
    ('2027-01-01', 'holiday', '元旦'), ('2027-01-02', 'holiday', '元旦'),
    ('2027-01-03', 'holiday', '元旦'), ('2027-01-31', 'workday', '春节'),
    ('2027-02-05', 'holiday', '春节'), ('2027-02-06', 'holiday', '春节'),
    ('2027-02-07', 'holiday', '春节'), ('2027-02-08', 'holiday', '春节'),
    ('2027-02-09', 'holiday', '春节'), ('2027-02-10', 'holiday', '春节'),
    ('2027-02-11', 'holiday', '春节'), ('2027-02-12', 'holiday', '春节'),
    ('2027-02-13', 'holiday', '春节'), ('2027-02-14', 'workday', '春节'),
    ('2027-04-03', 'holiday', '清明节'), ('2027-04-04', 'holiday', '清明节'),
    ('2027-04-05', 'holiday', '清明节'), ('2027-05-01', 'holiday', '劳动节'),
    ('2027-05-02', 'holiday', '劳动节'), ('2027-05-03', 'holiday', '劳动节'),
    ('2027-05-04', 'holiday', '劳动节'), ('2027-05-05', 'holiday', '劳动节'),
    ('2027-05-08', 'workday', '劳动节'), ('2027-06-09', 'holiday', '端午节'),
    ('2027-09-15', 'holiday', '中秋节'), ('2027-09-26', 'workday', '国庆节'),
    ('2027-10-01', 'holiday', '国庆节'), ('2027-10-02', 'holiday', '国庆节'),
    ('2027-10-03', 'holiday', '国庆节'), ('2027-10-04', 'holiday', '国庆节'),
    ('2027-10-05', 'holiday', '国庆节'), ('2027-10-06', 'holiday', '国庆节'),
    ('2027-10-07', 'holiday', '国庆节'), ('2027-10-09', 'workday', '国庆节')
)
insert into calendar_days (calendar_id, date, kind, name, notice_year)
select 1, date, kind, name, 2027 from days
where date not in (select date from calendar_days where calendar_id = 1);
