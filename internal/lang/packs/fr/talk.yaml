# The stock phrases and common words of French. Model-written.
# The English file explains the keys. Accents are ignored, so "où" and "ou" are one word, as are "sûr" and "sur".
# An apostrophe or a hyphen parts two words.

yes:
  - (oui|ouais|ouaip|d'accord|bien sûr[ que oui]|bien entendu|tout à fait|volontiers|avec plaisir|pourquoi pas|(pas de|sans|aucun) (problème|souci)|mais (oui|si|bien sûr)|👍|👌|✅)
  - (allez-y|vas-y|allons-y|on y va|c'est parti|ça (marche|roule)|marché conclu|je veux bien)
  - (fais|faites|réserve|réservez|confirme|confirmez|valide|validez|envoie|envoyez|commande|commandez|prends|prenez) (ça|cela)
  - (fais|faites)-le
  - (confirme|confirmez|confirmer|valide|validez|valider|je confirme|je valide) (la|le|ma|mon) (réservation|commande|rendez-vous|paiement|virement)
  - (c'est|tout est|ce sera|ça me (paraît|semble)|ça a l'air) [très |bien |tout à fait |exactement ](ça|cela|bon|bien|parfait|correct|exact|ok|super|juste)
  - (ça|cela|tout) [me |nous ](va|convient|ira)[ très bien| bien| parfaitement]
  - (je|nous|on) [le |la ](confirme|confirmons|valide|validons)
  - (j'accepte|j'approuve|je (le|la) prends|très bien|en effet)
  - (vous pouvez|tu peux) (y aller|continuer|confirmer|valider|réserver|procéder)
  - c'est [exactement |bien ]ce (que je (veux|voulais)|qu'il me faut|que j'ai demandé)
yes.alone:
  - (ok|okay|oki|dac|dacc|ouii|yes|exact|exactement|correct|parfait|parfaitement|super|génial|excellent|impeccable|impec|nickel|top|bien|entendu|voilà|banco|go)
  - (absolument|certainement|évidemment|effectivement|carrément|affirmatif|confirmé|confirmer|confirmez|validé|valider|validez|continuez|réessayez|réessayer)
no:
  - (nan|pas question|pas du tout|(surtout|absolument|certainement|plutôt) pas|bien sûr que non|non merci|hors de question|👎)
  - "[ce n'est |c'est ]pas (ça|cela|bon|correct|exact|d'accord|vraiment|tout à fait|exactement)"
  - "[ça |cela ][ne ][me |nous ](va|convient|marche) pas"
  - (c'est (faux|incorrect)|il y a une erreur|vous vous trompez|mal compris|je n'ai pas dit ça|je (refuse|ne confirme pas)|ce n'est pas ce que)
no.alone: ["(non|nonn|faux|incorrect|négatif|pas encore)"]
condition:
  - (si|s'il|s'ils|à condition|pourvu|à moins|tant que|du moment que|dès que|lorsque|quand|sauf si|sous réserve|quoique|bien que|[ça ]dépend|selon)
  - (peut-être|probablement|sans doute|je suppose|je (pense|crois) que oui|en principe|a priori|on verra|à voir|mouais|bof)
delay:
  - (attends|attendez|patientez|un (instant|moment)|[une |deux ](petite seconde|secondes)|pas (encore|maintenant|tout de suite)|pour (l'instant|le moment)|d'abord|je vous (redis|rappelle))
  - (laisse-moi|laissez-moi|je dois|je vais) (réfléchir|voir|vérifier|regarder|demander|y penser|y réfléchir)
  - je (réfléchis|vérifie)
but: ["(mais|cependant|toutefois|pourtant|par contre|en revanche)"]

negation:
  - (ne|n|pas|rien|sans|ni|jamais|aucun|aucune|sauf|excepté|hormis|à part|au lieu (de|du|d)|à la place (de|du|d)|plutôt (que|qu)|surtout pas|plutôt pas|non pas)
  - "[ne ](peux|pouvons|peut|pourrai) pas"
  - (déteste|éviter|évitez|enlève|enlevez|enlever|retire|retirez|retirer|allergique (à|au|aux))
  - je (suis|serai) (absent|absente|occupé|occupée|en vacances|en déplacement)
negation.tight: [non]
negation.after:
  - "[ça |cela ][ne ][me |nous ](va|convient|marche) pas"
  - "[ne ](peux|pouvons|peut|pourrai) pas"
  - "[ce ]n'est pas (possible|bon|correct)"
  - (ne m'arrange pas|[c']est (impossible|faux|incorrect|pas possible)|impossible|non merci)
unable: ["[ne ](peux|pouvons|peut|pourrai) pas"]
neutral: ["(ou pas|ou non|si possible|tout de suite)"]

indifference:
  - (peu [m']importe|[ça |cela ]m'est égal|(pas de|sans|aucune) (préférence|importance)|je n'ai pas de préférence|comme (vous voulez|tu veux)|je m'en (fiche|moque)|à vous de (voir|choisir)|indifférent)
any: ["n'importe[ quel| quelle| lequel| laquelle| quoi| où| quand]"]
any.time: ["(n'importe (quand|quelle heure)|à toute heure)"]

question: ["?", "(quel|quelle|quels|quelles|lequel|laquelle|quand|comment|combien|pourquoi|quoi|qu'est-ce|où (est|sont|se trouve)|dites-moi|dis-moi)"]
question.opening:
  - (est-ce|est-il|est-elle|y a-t-il|a-t-il|puis-je|dois-je|peut-on|faut-il|serait-il|serait-ce)
  - (avez|pouvez|pourriez|êtes)-vous
  - (as|peux|es)-tu
question.item: ["(est-il|est-elle|a-t-il|a-t-elle|est-ce que c'est|est-ce qu'il (est|a))"]
question.allowed: ["(possible|ok|envisageable)"]
break: [",", ".", ";", "!", "?", "(mais|cependant|par contre|en fait|pardon|désolé|désolée|je (veux|voulais) dire|alors)"]
link: ["(est|c'est|sont|était|sera|serait|doit être)", ":", "="]
lead_in: ["(c'est|ce (sera|serait)|je suis|nous sommes|on est|mettez|mets|disons|euh|ben|bah|bon|plutôt)"]
polite: ["(s'il (vous|te) plaît|svp|stp|je vous (en prie|prie)|merci|bonjour|au revoir|🙂|😊|🙏|😀)"]
or: ["(ou|ni)"]
and: ["(et|&)"]
route: ["(à|au|vers|jusqu'à|jusqu'au|>|→)"]
filler: ["(euh|heu|hum|hmm|ah|oh|ben|bah|eh bien|comme je disais|au fait|une autre question)"]
naming: ["(je m'appelle|[mon |le ]nom [c']est|moi c'est|appelez-moi|au nom (de|d)|sous le nom[ de| d])"]
introduction: ["(je suis|c'est|ici|c'est pour|pour|de la part de)"]

restart:
  - (recommencer|recommence|recommençons|recommencez|réinitialiser)[ à zéro| de zéro| depuis le début]
  - ((repartir|repartons|reprendre|reprenons) (à|de) zéro|depuis le début|(oublie|oubliez|efface|effacez) tout)
person:
  - (parler|discuter|échanger) (à|avec|au) [un |une |le |la ][vrai |vraie ](personne|humain|être humain|quelqu'un|agent|conseiller|conseillère|opérateur|opératrice|responsable|réceptionniste|employé)
  - (passez|passe)-moi [un |une ](quelqu'un|conseiller|conseillère|agent|responsable)
  - (vraie personne|un [être ]humain|un conseiller|service (client|clients|clientèle))
person.alone: ["(humain|agent|conseiller|conseillère|opérateur)"]
drop: ["((laisse|laissez|laissons) tomber|(oublie|oubliez|annule|annulez) (ça|cela|tout)|tant pis|j'abandonne|[ce n'est |c'est ]pas la peine|je n'en veux plus)"]
drop.alone: ["(annule|annuler|annulez|stop|arrête|arrêtez|arrêter|abandonner|quitter)"]
other: ["(autre chose|ailleurs|quelqu'un d'autre|(autre|autres) (option|options|choix|proposition|propositions|suggestion|recherche)|alternative[s]|trop (cher|chère|loin)|chercher à nouveau)"]
other.alone: ["(autre|autres|un autre|une autre|suivant|suivante)"]
later: ["(plus tard|trop tôt)"]
earlier: ["(plus tôt|trop tard)"]
soonest: ["(dès que possible|le plus (tôt|vite) possible|au plus (tôt|vite)|premier créneau (libre|disponible))"]
just_me: ["((juste|seulement|rien que) [pour ]moi|(moi|je serai|je viens|tout|toute) (seul|seule))"]
repeat: ["(répète|répétez|répéter|vous dites|qu'avez-vous dit|[je n'ai |j'ai ]pas compris|je [ne ]comprends pas)"]
repeat.alone: ["(quoi|comment|hein)"]
help:
  - (que (peux-tu|pouvez-vous|sais-tu|savez-vous) faire|quel(s|les) sont (les|mes) (options|choix)|comment ça (marche|fonctionne)|qui (es-tu|êtes-vous)|(es-tu|êtes-vous) un (robot|bot|humain))
  - (je [ne ]sais pas|aucune idée|[je ne suis ]pas (certain|certaine))
help.alone: ["(aide|à l'aide|options|menu)"]
resume: ["((revenons|retour|retournons) (à|au)|où en étions-nous|continuons|reprenons|continuez)"]
thanks: ["[un grand ]merci[ beaucoup| bien| infiniment| à vous| à toi][ pour (votre|ton) aide]", "je (vous|te) remercie"]
hello: ["(bonjour|bonsoir|salut|coucou|allô|hello|il y a quelqu'un)"]
bye: ["(au revoir|à bientôt|à plus|adieu|ciao|bonne (journée|soirée|nuit))"]
enough: ["((c'est|ce sera) tout[ ce qu'il me faut]|rien (d'autre|de plus)|ça suffit|j'ai (fini|terminé))"]
enough.alone: ["(rien|terminé|fini)"]
chat: ["(comment (ça va|allez-vous|vas-tu)|quel beau temps|il fait beau)"]
suggest: ["que me conseillez-vous", "que proposez-vous", "(trouvez|trouve|montrez)-moi quelque chose", une recommandation]

correction:
  - (pardon|désolé|désolée|excusez-moi|excuse-moi|en fait|je (veux|voulais) dire|plutôt|finalement|enfin|oups|correction|je corrige|rectification|\*)
  - (je me (trompe|suis trompé|suis trompée)|j'ai changé d'avis|(tout bien réfléchi|réflexion faite))
change: ["(change|changer|changez|modifie|modifier|modifiez|corriger|corrigez|remplace|remplacer|remplacez|autre|différent|différente|mauvais|mauvaise|faux|est faux|fausse|erreur)", "(changer|modifier) (ma|mon|notre)"]
swap: ["(l'inverse|dans l'autre sens|inversement|vice versa|inversez|le contraire)"]
add: ["(aussi|également|ajoute|ajoutez|ajouter|rajoute|rajoutez|rajouter|en plus|de plus|encore|supplémentaire|autre)"]
line.change: [ce sera, ça doit être, j ai dit]
line.again: [un autre, une autre, encore, de plus]
line.every: [les deux, tous, toutes, tout, chacun, chacune]
label: [table, chambre, appartement, porte, siège, rang, facture]
company: [ami, amis, amie, amies, collègues, copains, copines, enfant, enfants, bébé, femme, mari, fils, fille, moi]
line.question: [où est, où en est]
name.sender: [je suis, la part de]
name.lead: [juste, seulement, mettez, plutôt]
line.only: [seulement, juste, plutôt]
line.too: [et le, et la, et les]
remove: ["(enlève|enlevez|enlever|retire|retirez|retirer|supprime|supprimez|supprimer|annule|annulez|oublie|oubliez|sans)"]
more: ["(de plus|en plus|supplémentaire|supplémentaires)"]
fewer: ["(de|en) moins"]

undo:
  - (annule|annuler|annulez|annulation|résilier|rembourser|remboursement|contester|reporter|décaler|déplacer|recevoir|débloquer|débloquez|réactiver)
  - (changer|modifier|vérifier|suivre) (ma|mon|notre)
  - (statut|état|suivi) (de|du)
past:
  - (déjà|ce n'était pas moi|(j'ai|nous avons|on a) (réservé|commandé|payé|envoyé|fait|viré|annulé))
  - (j'ai|nous avons) (un|une) (rendez-vous|réservation|commande)
since: ["depuis (le|hier|ce)"]

word.idle: >
  le la les l un une des du de d ce c cet cette ces ça cela ceci je j me m moi mon ma mes nous notre nos on tu te t toi ton ta vous votre vos il elle ils elles lui se s y en
  suis es est sommes êtes sont était sera serait être ai as a avons avez ont avoir aurais au aux dans sur par pour avec chez vers et ou que qu qui donc alors ici là très
  juste aussi maintenant veux veut voulons voudrais voudrait voudrions voulais aimerais aimerions souhaite souhaiterais souhaitons désire besoin faut faudrait dois peux peut pouvez
  pourrais pourriez puis vais va faire fais faites donnez donne mettez mets aider savoir dire quelque chose bonjour merci pardon oui non ne n pas mais ok euh ah oh bon bien plaît svp
word.assent: >
  c ce ça cela est sont tout tous très bien bon moi nous me pour je j on suis sommes vous le la l les alors donc et comme maintenant vraiment totalement complètement
  monsieur madame veux informations détails réservation commande réserver réservez commander commandez faites allez
word.harmless: >
  x environ autour cherche cherchons chercher dîner déjeuner manger repas jour jours heure heures disponible disponibles disponibilité libre créneau famille gens groupe idéal idéalement
  aller allons venir viens venons partir pars partons arriver arrive arrivée voyager ensemble place places table nom nouveau nouvelle numéro option personne personnes possible préférence
  préfère préférerais préférons vite rapidement rendez rdv réservation réserver commande commander prendre prends prendrai total serons apporter livrer envoyer voir trouver visite chacun
  fils fille enfant enfants femme mari épouse ami amie amis mère père maman papa parfait simplement pense crois mieux
word.common: >
  abord affaire affaires an année anonyme après assez attendre aucun aujourd hui autre avant avis beaucoup bête bientôt blague car cher comme comprends confidentiel contre côté demain
  demande demander depuis dernier désolé deviner difficile dirai dis dit donner douleur encore enfin ensuite entre envie erreur facile facultatif faim fait fatigué fatiguée fin fois frais gratuit
  hier idée idiot important importe inutile jamais lent loin longtemps mal malade matin mauvais mdr même merde midi minute minutes mois moins moment nécessaire nuit nul obligatoire occupé occupée
  oublié parce parler passe pendant personnel peu plus plutôt premier presque pressé pressée privé privée problème putain question raison refuse regarde réponse répondre rien sais sait sans seconde
  secret semaine sérieux seul seulement soir souviens tard tellement temps tôt toujours travail trop urgent vie vrai vraiment week end
word.asking: quel quelle quels quelles lequel laquelle quand comment combien pourquoi quoi
word.article: le la les l un une des
word.possessive: mon ma mes notre nos
word.preposition: de d du à au aux en dans sur par pour avec chez vers depuis jusqu
word.measure: x de d
word.particle: de d du des le la van von der den da di del el al ben
# Joined to a word in lower case, these are no part of a name.
word.not_in_name: c j l m n qu s t jusqu
word.also_name: avril mai juin petit grand blanc bon cher marchand
not_name.ending: [ement, tion, tions, able]
word.title: m mme mlle dr pr st ste av bd
word.street: rue avenue av boulevard bd place chemin allée impasse route quai cours square passage faubourg
word.dwelling: appartement appt apt étage bâtiment bât escalier bis ter

same:
  - réserver réserve réservez réservation
  - réservation rendez-vous rdv
  - annuler annule annulez annulation
  - vérifier vérifie consulter statut suivi
  - changer change changez modifier déplacer décaler
  - chercher cherche trouver trouve trouvez rechercher
  - commander commande commandez acheter achète
  - envoyer envoie envoyez virer virement transférer payer paie paiement
  - bloquer bloque bloquez suspendre opposition
  - débloquer débloque réactiver
  - conseillez conseilles recommandez recommandes recommandation proposez proposes suggérez suggestion
  - horaires ouvert ouverts ouverture ouvrez
  - fermé fermez fermeture
  - argent fonds sous

around.from: ["(de|d|du|depuis|départ) {value}"]
around.to: ["(à|au|vers|jusqu'à|jusqu'au|destination|retour) {value}"]
around.people: ["(pour|nous sommes|nous serons|on est|on sera) {value}", "{value} (personnes|personne|adultes|adulte|couverts|invités|places|billets|passagers|voyageurs)"]
around.recipient: ["(à|pour|bénéficiaire) {value}"]
around.address: ["(à|au|adresse) {value}"]

slot.from: depuis origine depart debut
slot.to: vers destination fin retour
slot.people: personnes couverts invites passagers voyageurs adultes places billets
slot.first_name: prenom
slot.last_name: nomdefamille patronyme
slot.recipient: destinataire beneficiaire
slot.name: nom
slot.person: patient client passager conducteur titulaire
slot.address: adresse rue
slot.past: naissance anniversaire
slot.own: nom prenom telephone portable courriel adresse naissance reference compte age
