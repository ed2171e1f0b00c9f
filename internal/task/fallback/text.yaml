# Every example here was written for stepbeam; none comes from the benchmark.
version: 1
name: text
about: questions whose answer is a short text, such as a name, a word or a place
style: cot

answer:
  type: text

prompts:
  cot: Answer each question in a word or a few, reasoning one step to a line.
  direct: Answer each question with a word or a short phrase alone.
  judge: Each step of these solutions is checked, given the steps before it.

examples:
  - question: What is the capital of the country where Machu Picchu stands?
    answer: Lima
    prose: |
      Machu Picchu stands in Peru.
      The capital of Peru is Lima.

  - question: Anouk is taller than Bram, and Chidi is taller than Anouk. Who is the shortest?
    answer: Bram
    prose: |
      From tallest to shortest, they are Chidi, Anouk and Bram.
      The shortest is Bram.

  - question: Which word do the first letters of "maple", "otter", "sand" and "stone" spell?
    answer: moss
    prose: |
      The first letters are m, o, s and s.
      Together they spell moss.

  - question: Who wrote the novel in which Captain Nemo first commands the Nautilus?
    answer: Jules Verne
    prose: |
      Captain Nemo first appears in Twenty Thousand Leagues Under the Seas.
      That novel was written by Jules Verne.

  - question: Dara put her ring in a jar on the desk. Then she carried the jar to the attic. Which room is the ring in?
    answer: attic
    prose: |
      The ring is in the jar, so it goes where the jar goes.
      The jar is now in the attic.

judge:
  prose:
    - question: Which river flows through the capital of Hungary?
      steps:
        - text: The capital of Hungary is Prague.
          wrong: the capital of Hungary is Budapest
        - text: The Vltava flows through Prague.
          remark: it only inherits the error about the capital
        - text: So the answer is Prague.
          wrong: the question asks for a river, not a city
    - question: Which metal has the chemical symbol made of the first two letters of "autumn"?
      steps:
        - text: The first two letters of "autumn" are a and u.
        - text: Au is the symbol of gold.
        - text: So the answer is gold.
    - question: A market is held two days after Monday, and a concert the day after the market. On which day is the concert?
      steps:
        - text: The market is two days after Monday.
        - text: Two days after Monday is Thursday.
          wrong: two days after Monday is Wednesday
        - text: The concert is the day before Thursday, which is Wednesday.
          wrong: the concert is the day after the market, not the day before
        - text: So the answer is Wednesday.
          remark: it only inherits the earlier errors
