-- Draws the README's picture: make picture
SELECT 'docs/tower.svg: ' || writefile('docs/tower.svg',
  dungeon_svg(readfile('docs/samples/tower.txt'), readfile('docs/samples/tower.json'))) || ' bytes';
