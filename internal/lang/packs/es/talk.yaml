# The stock phrases and common words of Spanish. Model-written.
# The English file explains the keys. Accents are ignored, so "sí" and "si" are one word: it is listed
# both as a yes and as a condition, and the reader tells them apart.

yes:
  - (adelante|por supuesto[ que sí]|desde luego[ que sí]|claro que sí|cómo no|por qué no|sin problema[s]|no hay problema|sin duda|de acuerdo|trato hecho|👍|👌|✅)
  - (haz|hága|resérva|resérve|confírma|confírme|envía|envíe|mánda|mánde|píde|pída|pága|págue|cómpra|cómpre|apúnta|apúnte|tramíta|tramíte)(lo|la|los|las)
  - (haz|haga|confirma|confirme|confirmo|confirmar|tramita|tramite|finaliza|finalice) (la|el|mi) (reserva|reservación|cita|pedido|compra|pago|transferencia)
  - "[me |nos ](parece|suena|viene|va) [muy ](bien|perfecto|genial|fenomenal|estupendo|correcto|de maravilla)"
  - "[todo ](está|es|están|son) [todo |muy ](bien|correcto|correcta|correctos|perfecto|perfecta|genial|en orden)"
  - (me|nos) (vale|sirve|conviene|cuadra|encaja)
  - (así es|eso es|eso mismo|tal cual|todo (bien|correcto|en orden)|muy bien|sí quiero|sí (señor|señora))
  - "[lo |la ](confirmo|confirmamos|acepto|aceptamos|apruebo|autorizo)"
  - (estoy|estamos) (de acuerdo|conforme|conformes)
  - (puede|puedes) (proceder|continuar|seguir|confirmar|confirmarlo|hacerlo|reservarlo|reservarla|enviarlo)
  - es [justo |exactamente ]lo que (quiero|quería|queremos|necesito|pedí|he pedido|buscaba)
  - (me (lo|la) quedo|vamos allá|hagámoslo)
yes.alone:
  - (sí|sii|siii|sip|sep|vale|ok|okay|okey|oki|claro|dale|venga|va|sale|órale|ándale|listo|bien|hecho|correcto|correcta|exacto|exactamente|efectivamente)
  - (perfecto|perfecta|genial|estupendo|fenomenal|excelente|fantástico|magnífico|bárbaro|chévere|súper|afirmativo|confirmado|confirmada|aceptado|conforme)
  - (confirmar|confirma|confirme|procede|proceda|continúa|continúe|obvio|obviamente|absolutamente|definitivamente|cierto|de una|reintentar|inténtalo)
no:
  - (nop|nope|ni hablar|ni de broma|de ninguna manera|de ningún modo|para nada|en absoluto|claro que no|por supuesto que no|mejor no|me temo que no|creo que no|👎)
  - no (gracias|exactamente|del todo|es (eso|así|correcto|correcta|cierto)|está bien|estoy de acuerdo|confirmo|acepto)
  - no [me |nos ](vale|sirve|conviene|cuadra|(viene|va|parece) bien)
  - no (lo|la) (hagas|haga|reserves|reserve|confirmes|confirme|confirmo|envíes|envíe|pidas|pida|quiero)
  - (está mal|es (incorrecto|incorrecta)|hay un error|te has equivocado|se ha equivocado|te equivocaste)
  - no (es lo que|he dicho eso|dije eso)
no.alone: ["(no|noo|nooo|negativo|incorrecto|mal|todavía no|aún no|no quiero)"]
condition:
  - (si|cuando|siempre (que|y cuando)|con tal de|a menos que|a no ser que|salvo que|a condición de|en caso de|mientras|aunque|depende|según)
  - (quizá|quizás|tal vez|a lo mejor|puede ser|puede que|probablemente|supongo|creo que sí|en principio|ya veremos|más o menos)
delay:
  - (espera|espere|espérate|espérame|esperen|aguarda|aguarde|(dame|deme) un (momento|minuto|segundo)|un (momento|momentito|momentico|segundito|minutito))
  - (por ahora|de momento|por el momento|ahora no|todavía no|aún no|luego (te|le) (digo|aviso|confirmo)|(te|le) (aviso|confirmo))
  - (déjame|déjeme|deja que|tengo que|voy a|necesito) (pensar|pensarlo|ver|verlo|mirar|mirarlo|consultar|consultarlo|preguntar|comprobarlo|revisarlo)
  - "[me ]lo (pienso|pensaré|consulto|miro)"
but: ["(pero|sin embargo|no obstante|eso sí|solo que)"]

negation:
  - (sin|ni|nada|nunca|jamás|tampoco|excepto|salvo|en (vez|lugar) (de|del)|nada de|ningún|ninguna|que no sea|(todo|cualquiera|cualquier (día|hora|cosa)) menos|menos (el|los))
  - "[ya ]no [me |nos |le |lo |la ](quiero|queremos|quería|necesito|necesitamos|puedo|podemos|podré|es|era|son|sea|gusta|gustan|apetece|interesa|pongas|ponga|lleve|tenga|hace falta|voy a|deseo)"
  - no (en|con)
  - (odio|evita|evitar|quita|quite|quitar|quítale|(alérgico|alérgica|alergia) (a|al))
  - (estoy|estaré|estamos) (fuera|ocupado|ocupada|ocupados|de viaje|de vacaciones)
negation.tight: ["no"]
negation.after:
  - (no|tampoco)
  - no (puedo|podemos|podré|puede ser|es posible|gracias|está bien)
  - no [me |nos ](vale|sirve|conviene|cuadra|gusta|gustan|(viene|va|parece) bien)
  - ((me|nos) (viene|va) (mal|fatal)|está mal|[me ]es imposible|imposible)
unable: ["no (puedo|podemos|podré)"]
neutral: ["(o no|si no|si (es posible|puede ser|se puede)|ahora mismo)"]

indifference:
  - "[me |nos ]da (igual|lo mismo)"
  - (no [me |nos ]importa|[me ]es (igual|indiferente)|(no tengo|sin) preferencia[s]|(lo|el|la|cuando|donde|como) (que sea|quieras|quiera usted)|(cuando|donde|como) sea|(elige|decide) tú|sorpréndeme)
any: ["(cualquier|cualquiera)"]
any.time: ["[a ]cualquier hora"]

question: ["?", "¿", "(cuál|cuáles|cuándo|dónde|cuánto|cuánta|cuántos|cuántas|quién|(por|para|a|en|de) qué|dime|dígame|(quiero|quisiera) saber|me (dices|dice|puedes decir|puede decir))"]
question.opening: ["(qué|cómo|hay|tienen|tienes|tenéis|puedo|podría|podemos|se puede)"]
question.item: ["¿ (es|está|tiene|queda|incluye)"]
question.allowed: ["(posible|podría|puede)"]
break: [",", ".", ";", "!", "?", "(pero|sino|sin embargo|en realidad|perdón|perdona|perdone|quiero decir|mejor dicho|qué tal|entonces)"]
link: ["(es|son|era|será|sería|debe ser)", ":", "="]
lead_in: ["(es|son|soy|somos|sería|que (sea|sean)|pon|ponga|ponme|póngame|digamos|pues|bueno|eh|mejor)"]
polite: ["(por favor|porfa|porfis|xfa|gracias|hola|adiós|si (es|eres) tan amable|muy amable|🙂|😊|🙏|😀)"]
or: ["(o|u|ni)"]
and: ["(y|e|&)"]
route: ["(a|al|hacia|hasta|>|→)"]
# The mark that opens an exclamation is passed over, as a hesitation is.
filler: ["(¡|eh|em|mm|mmm|hmm|ah|ay|uy|pues|oye|oiga|como decía|por cierto|una cosa más|otra pregunta)"]
naming: ["(me llamo|se llama|mi nombre es|[el ]nombre es|llámame|a[l] nombre de)"]
introduction: ["(soy|habla|le habla|es para|para|de parte de)"]

restart:
  - (empezar|empecemos|empieza|empiece|empezamos|comenzar|comencemos|comienza) (de nuevo|otra vez|(de|desde) cero|desde el principio)
  - ((volver|volvamos|vuelve) a (empezar|comenzar)|desde el principio|(olvida|olvídalo|borra|bórralo) todo|reiniciar|reinicia)
person:
  - (hablar|contactar|pásame|páseme|ponme|póngame|comunícame|comuníqueme|comunicarme|pasarme|pasas|pasa) con [un |una |el |la |algún ](persona|humano|ser humano|alguien|agente|operador|operadora|recepcionista|recepción|encargado|encargada|asesor|asesora|empleado|responsable)
  - (persona (real|de verdad)|agente humano|un [ser ]humano|(atención|servicio) al cliente)
person.alone: ["(humano|agente|operador|operadora|asesor)"]
drop:
  - (déjalo|déjelo|déjala|dejémoslo|olvídalo|olvídelo|olvídate|cancélalo|cancélelo|cancélala|anúlalo|anúlelo|anúlala)
  - ((cancela|cancele|anula|olvida|deja) (eso|esto)|para ya|no te molestes|ya no (lo|la) quiero|ya no quiero nada)
drop.alone: ["(cancela|cancelar|cancele|anula|anular|anule|basta|stop|salir)"]
other:
  - (otra cosa|algo (distinto|diferente)|(otra|otras|más) (opción|opciones)|otra (sugerencia|búsqueda)|alternativa[s]|(algún|alguna) (otro|otra)|demasiado (caro|cara|lejos)|buscar de nuevo)
other.alone: ["(otro|otra|otros|otras|siguiente)"]
later: ["(más tarde|(demasiado|muy) (pronto|temprano))"]
earlier: ["(más (pronto|temprano)|un poco antes|(demasiado|muy) tarde)"]
earlier.alone: [antes]
soonest: ["(lo antes posible|cuanto antes|lo más pronto posible|(el primer hueco|la primera) (libre|disponible))"]
just_me: ["(solo (yo|para mí)|(yo|para mí|voy) (solo|sola))"]
repeat: ["(repite|repita|repetir|repítelo|repítalo|repetirlo|(qué|cómo) (has dicho|ha dicho|dices|dice|dijiste)|no [te |le |lo ](entiendo|entendí|he entendido))"]
repeat.alone: ["(qué|cómo|mande)"]
help:
  - (qué (puedes|puede|sabes) hacer|qué opciones[ hay| tengo]|cuáles son las opciones|cómo funciona[ esto]|quién eres|eres (un robot|un bot|humano|una persona))
  - (no [lo ]sé|ni idea|no estoy (seguro|segura))
help.alone: ["(ayuda|opciones|menú)"]
resume: ["((volvamos|volver|volviendo) (a|al)|dónde estábamos|por dónde íbamos|sigamos|continuemos|continúa|continúe)"]
thanks: ["[muchas |muchísimas |mil ]gracias[ por (todo|la ayuda|tu ayuda|su ayuda)]", "(te|se) lo agradezco"]
hello: ["(hola|buenas|buenos días|buen día|buenas (tardes|noches)|saludos|hay alguien)"]
bye: ["(adiós|chao|chau|hasta (luego|pronto|la próxima)|nos vemos|que (tenga|tengas) [un ]buen día)"]
enough: ["([eso ](es|sería) todo[ lo que necesito]|nada más|no necesito nada más|con eso basta)"]
enough.alone: ["(nada|ninguno|ya está)"]
chat: ["(cómo (estás|está usted|te va)|qué tal (estás|todo)|qué buen (tiempo|día) hace)"]
suggest: ["qué me recomiendas", "qué me sugiere", "(busca|búscame|búsqueme|muéstrame) algo", una recomendación]

correction:
  - (perdón|perdona|perdone|disculpa|disculpe|lo siento|en realidad|(quiero|quería|quise) decir|mejor dicho|digo|mejor|más bien|corrijo|corrección|ups|\*)
  - (me (equivoqué|he equivocado|confundí|he confundido)|pensándolo (bien|mejor)|(cambié|he cambiado) de (idea|opinión))
change: ["(cambia|cambiar|cambie|cámbialo|cámbiala|corrige|corregir|modifica|modificar|sustituye|otro|otra|distinto|distinta|diferente|equivocado|equivocada|incorrecto|incorrecta|está mal)", "(cambia|cambiar) (mi|nuestra|nuestro)"]
swap: ["(al revés|al contrario|viceversa|a la inversa|intercámbialos|inviértelos)"]
add: ["(también|además|añade|añada|añadir|añádele|agrega|agregue|agregar|otro|otra|más|extra|adicional)"]
line.change: [que sea, que sean, tiene que ser, dije]
line.again: [otro, otra, más]
line.every: [ambos, ambas, los dos, las dos, todos, todas, todo]
label: [mesa, habitación, piso, puerta, asiento, fila, factura]
company: [amigo, amigos, amiga, amigas, compañeros, niño, niños, niña, niñas, hijo, hijos, hija, hijas, bebé, mujer, marido, esposa, pareja, yo]
line.question: [dónde está, qué lleva]
name.sender: [soy, de parte de]
name.lead: [solo, pon, ponga, quizá]
line.only: [solo, solamente, sean, mejor]
line.too: [y el, y la, y los, y las]
remove: ["(quita|quite|quitar|quítale|elimina|elimine|eliminar|borra|borrar|saca|cancela|olvida|sin|ya no quiero)"]
more: ["(más|extra|adicional|adicionales)"]
fewer: [menos]

undo:
  - (cancela|cancelar|cancele|anula|anular|anule|deshacer|revertir|devolver|devolución|reembolso|reembolsar|reclamar|aplazar|posponer|reprogramar|recibir)
  - (desbloquear|desbloquea|reactivar|dar de baja)
  - (cambia|cambiar|mover|modificar|consultar|comprobar|revisar|rastrear) (mi|nuestra|nuestro)
  - estado (de|del)
past:
  - (reservé|pedí|pagué|hice|transferí|compré|cancelé|no fui yo|(he|hemos|han) (reservado|pedido|pagado|enviado|hecho|transferido|comprado|cancelado)|ha llegado)
  - "[ya ](tengo|tenemos) (una|un) (reserva|cita|pedido)"
since: ["desde hace"]

word.idle: >
  el la los las lo un una unos unas este esta esto estos estas ese esa eso esos esas yo me mi mis nos nosotros nosotras nuestro nuestra tú te tus usted ustedes su sus se le les
  es son soy somos era sea sean ser será sería estoy estamos están estar he has ha hemos han hay tengo tiene tienes tienen tenemos tener a al de del en con por para desde
  y e o u que como pues entonces aquí allí ahí muy tan ya ahora también solo favor quiero quieres quiere queremos quería queríamos querría quisiera quisiéramos gustaría
  necesito necesitamos necesitaría deseo puedo puede puedes podemos podría podrías hacer haz haga hacerme dame deme ponme póngame pon ponga ayudar ayudarme saber decir algo
  algún alguna alguno alguien uno sobre hola gracias perdón sí no pero bueno vale ok eh ah voy vamos
word.assent: >
  eso esto esos esas así es está están son todo todos toda lo la el los las me nos mí nosotros por para con muy ya ahora mismo entonces pues y que a de usted tú
  totalmente completamente absolutamente realmente bueno señor señora quiero queremos datos detalles información reserva reservación pedido cita compra reservar pedir
word.harmless: >
  x aproximadamente alrededor busco buscamos buscando buscar cenar cena comer comida almorzar almuerzo desayunar desayuno día días hora disponible disponibles disponibilidad
  encantaría encontrar estaría exactamente familia gente grupo gusta hueco ideal idealmente ir iremos juntos libre llegar llegamos llego llegada lugar mejor mesa mirar nombre nuevo nueva
  número opción opciones persona personas posible preferiblemente preferiría prefiero preferimos probar rápido reserva reservar pedido pedir cita salir salgo salimos seremos seríamos sitio
  tomar total traer tráeme usar venir ver viajar viajo visita volar ambos cada hijo hija hijos niño niña niños mujer marido esposa esposo pareja amigo amiga amigos madre padre
  mamá papá conmigo bien perfecto simplemente creo pienso apetece llevar enviar mandar
word.common: >
  acuerdo además adiós alguien allá anónimo antes año apellido apenas aquel así asunto aún ayer bastante broma cansado cansada caro casa casi cierto claro confidencial contestar cosa cosas
  cuenta cuidado dar darlo darte dato datos debo decirlo decírtelo dejar demasiado dentro después dicho diferente difícil digo dije dinero diré dolor duda duele durante entiendo entre
  error escribir espera esperar fácil falta fin fuera gratis gratuito hablar hace hacia hambre hasta hecho hoy idea idiota igual importa importante incumbe inútil jaja jajaja jamás joder
  lejos lento llamar llamo luego mal malo mañana más mayor menos mes mientras mierda minuto minutos mismo misma momento mucho mucha muchos nada nadie necesario necesitas ni ninguno noche nunca
  obligatorio ocupado ocupada olvidé opcional otro otra parece pasa paso pensar peor personal poco porque pregunta preguntas primero prisa privacidad privado problema pronto quién raro razón
  recuerdo respuesta sabe sabes secreto segundo seguro semana serio siempre siento sin sino tal tampoco tanto tarde temprano tiempo todavía tontería tonto trabajo urgente verdad vez vaya
word.asking: cuál cuáles cuándo dónde adónde cuánto cuánta cuántos cuántas quién quiénes
word.article: el la los las un una unos unas
word.possessive: mi mis nuestro nuestra
word.preposition: a al de del desde en con por para hasta hacia
word.measure: x de
word.particle: de del la las los da das dos di van von der den
word.also_name: abril julio mayo domingo luz paz sol rosa mar cruz blanco bueno alegre casa mesa calle
not_name.ending: [mente, ción, ciones, iendo, arlo, erlo, irlo]
word.title: sr sra srta dr dra don doña prof lic av avda
word.street: calle avenida av avda plaza paseo camino carretera carrera ronda travesía bulevar calzada pasaje glorieta rambla vía callejón
word.dwelling: piso puerta apartamento apto departamento depto portal escalera bajo ático izquierda derecha izq dcha

same:
  - reservar reserva reserve resérvame reservación agendar
  - reserva reservación cita turno
  - cancelar cancela cancele anular anula anule cancelación
  - consultar consulta comprobar revisar verificar
  - cambiar cambia cambie modificar reprogramar
  - buscar busco busca encontrar
  - pedir pedido pide encargar ordenar comprar compra
  - enviar envía mandar manda transferir transfiere transferencia pagar paga pago
  - bloquear bloquea congelar suspender
  - desbloquear desbloquea reactivar
  - recomendar recomiendas recomienda recomendación sugerir sugieres sugiere sugerencia
  - película peli filme
  - horario horarios abren abre abierto
  - cierran cierra cerrado
  - dinero plata fondos

around.from: ["(de|del|desde|saliendo de|salida|entrada) {value}"]
around.to: ["(a|al|hasta|hacia|destino|vuelta|regreso|volviendo) {value}"]
around.people: ["(para|somos|seremos|seríamos|grupo de) {value}", "{value} (personas|persona|adultos|adulto|comensales|invitados|huéspedes|pasajeros|plazas|entradas|billetes|boletos)"]
around.recipient: ["(a|al|para) {value}"]
around.address: ["(a|en|dirección) {value}"]

slot.from: desde origen inicio recogida ida
slot.to: hasta destino fin vuelta regreso
slot.people: personas comensales invitados huespedes pasajeros adultos viajeros plazas entradas
slot.first_name: nombredepila
slot.last_name: apellido apellidos
slot.recipient: destinatario beneficiario receptor
slot.name: nombre
slot.person: paciente cliente huesped pasajero conductor titular
slot.address: direccion domicilio calle
slot.past: nacimiento cumpleanos
slot.own: nombre apellido apellidos telefono movil celular correo direccion domicilio contrasena nacimiento referencia cuenta edad
