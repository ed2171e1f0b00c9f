# Every example here was written for stepbeam; none comes from a benchmark.
version: 1
name: mixed
about: questions whose answers are of several types
style: cot

answer:
  type: mixed

prompts:
  cot: Answer each question, reasoning one step to a line.
  direct: Answer each question with the answer alone.
  judge: Each step of these solutions is checked, given the steps before it.

examples:
  - question: A tray holds 3 rows of 8 buns, and 5 buns are sold. How many are left?
    answer: "19"
    prose: |
      The tray holds 3 * 8 = 24 buns.
      That leaves 24 - 5 = 19 buns.

  - question: What is the capital of the country where Machu Picchu stands?
    answer: Lima
    prose: |
      Machu Picchu stands in Peru.
      The capital of Peru is Lima.

  - question: A parcel is posted on 27 April 2019 and arrives six days later. On what date does it arrive?
    answer: 3 May 2019
    prose: |
      April has 30 days, so three days later is 30 April 2019.
      Three more days make it 3 May 2019.

  - question: Would a cork sink in a glass of water?
    answer: "no"
    prose: |
      Cork is less dense than water.
      Whatever is less dense than water floats on it.

  - question: Which of these keeps rain off a walker?
    options: [a ladder, an umbrella, a candle]
    answer: "B"
    prose: |
      Of the options, only an umbrella covers a walker.

  - question: Mei cycles at 12 km per hour for 90 minutes. How far does she go?
    answer: 18 km
    prose: |
      90 minutes are 90 / 60 = 1.5 hours.
      She goes 12 * 1.5 = 18 km.

judge:
  prose:
    - question: A crate holds 7 bags of 6 onions, and 10 onions are thrown out. How many are left?
      steps:
        - text: The crate holds 7 * 6 = 42 onions.
        - text: That leaves 42 + 10 = 52 onions.
          wrong: the onions thrown out must be taken away
        - text: So the answer is 52.
          remark: it only inherits the earlier error
    - question: Which metal has the chemical symbol made of the first two letters of "autumn"?
      steps:
        - text: The first two letters of "autumn" are a and u.
        - text: Au is the symbol of gold.
        - text: So the answer is gold.
    - question: What is the date one week after 26 June 2015?
      steps:
        - text: June has 31 days.
          wrong: June has 30 days
        - text: So the answer is 26 July 2015.
          wrong: that is a month later, not a week
