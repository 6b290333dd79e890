<template>
  <div class="tools card"><slot /></div>
</template>

<style scoped>
.tools {
  display: flex;
  flex-wrap: wrap;
  padding: 6px;
}

.tools > :deep(button) {
  flex: 1 1 0;
}

/* Six are too many for one row. */
.tools > :deep(:first-child:nth-last-child(6)),
.tools > :deep(:first-child:nth-last-child(6) ~ button) {
  flex-basis: 33%;
}

.tools:empty {
  display: none;
}
</style>
